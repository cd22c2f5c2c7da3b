import { settingsOf } from "../../src/core/defaults.ts";
import { message } from "../../src/core/message.ts";
import { connectOptionsOf } from "../../src/node/options.ts";
import { connect } from "../../src/providers/connect.ts";

/** A person who is told nothing and never interrupts, but for what is given. */
export function contextWith(ui = {}, signal = new AbortController().signal) {
  return { ui: { notice() {}, progress() {}, ...ui }, signal };
}

/** Connects as a run would. `ask` sends one message, and `notices` gathers what the user is told. */
export async function connectTo(provider, host: string, more = {}) {
  const options = { provider, host, model: "llama3.2:1b", ...more };
  const notices: string[] = [];
  const context = contextWith({ notice: (text) => notices.push(text) });
  const connection = await connect(connectOptionsOf(options, settingsOf(options), 1, context));
  const ask = (maxTokens: number | null = 256, said = "Hi", onText?: (text: string) => void) =>
    connection.chat({ messages: [message("user", said)], maxTokens, onText });
  return { ...connection, ask, notices };
}
