// Makes up a support agent's log. Its sizes follow tau-bench's airline conversations: one system
// text of 6,000 characters, 13 requests in a conversation, and tool results that outweigh the talk.
import { closeSync, openSync, writeSync } from "node:fs";
import { loadScenario } from "../../src/node/load-scenario.ts";

export const CONVERSATIONS = Number(process.env.BENCH_CONVERSATIONS ?? 10_000);

const WORDS = loadScenario("long").turns.flatMap(({ user, reply = "" }) =>
  `${user} ${reply}`.trim().split(/\s+/),
);
const AIRPORTS = ["JFK", "SEA", "ORD", "LAX", "DEN", "ATL", "MIA", "BOS"];

/** One conversation on each line. It is the same each time, and only the system text repeats. */
export function writeMadeUpSet(file: string, conversations: number): void {
  const maker = new Maker();
  const system = { role: "system", content: maker.prose(6150) };
  const descriptor = openSync(file, "w");
  for (let made = 0; made < conversations; made++) {
    writeSync(descriptor, `${JSON.stringify({ messages: [system, ...maker.conversation()] })}\n`);
  }
  closeSync(descriptor);
}

class Maker {
  #seed = 1;
  #texts = 0;

  /** It ends with a user message that awaits its reply. */
  conversation(): object[] {
    const messages: object[] = [];
    for (let left = this.#between(1, 12); left > 0; left--) {
      messages.push({ role: "user", content: this.prose(this.#between(30, 150)) });
      while (this.#between(1, 100) <= 47) messages.push(...this.#toolStep());
      messages.push({ role: "assistant", content: this.prose(this.#between(100, 530)) });
    }
    return [...messages, { role: "user", content: this.prose(this.#between(30, 150)) }];
  }

  prose(characters: number): string {
    let text = `Case ${++this.#texts}:`;
    while (text.length < characters) text += ` ${this.#pick(WORDS)}`;
    return text;
  }

  #toolStep(): object[] {
    const id = `call_${String(++this.#texts).padStart(24, "0")}`;
    const route = { origin: this.#pick(AIRPORTS), destination: this.#pick(AIRPORTS) };
    const asked = { ...route, booking: this.#texts, reason: this.prose(this.#between(0, 70)) };
    const flights = Array.from({ length: this.#between(0, 6) }, () => ({
      flight_number: `HAT${this.#between(100, 999)}`,
      ...route,
      departure_time: `${this.#between(10, 23)}:00:00`,
      status: "available",
      available_seats: { economy: this.#between(0, 20), business: this.#between(0, 20) },
      prices: { economy: this.#between(50, 200), business: this.#between(200, 500) },
    }));
    const name = "search_direct_flight";
    const call = { id, type: "function", function: { name, arguments: JSON.stringify(asked) } };
    const content = JSON.stringify({ search: this.#texts, flights }).replace(/(":|,)/g, "$1 ");
    return [
      { role: "assistant", content: null, tool_calls: [call] },
      { role: "tool", tool_call_id: id, content },
    ];
  }

  #pick(choices: string[]): string {
    return choices[this.#between(0, choices.length - 1)]!;
  }

  #between(least: number, most: number): number {
    this.#seed = (this.#seed * 48_271) % 2_147_483_647;
    return least + (this.#seed % (most - least + 1));
  }
}
