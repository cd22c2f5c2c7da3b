import { analysePlay } from "../analysis/result.ts";
import type { Result } from "../analysis/result.ts";
import { message, withSystem } from "../message.ts";
import type { Message } from "../message.ts";
import type { Mode } from "../modes/mode.ts";
import { parseMode } from "../modes/names.ts";
import { buildMode } from "../modes/remedies.ts";
import { scriptedModel, scriptedSize } from "../providers/scripted.ts";
import { DEFAULTS, settingsOf } from "../run/options.ts";
import { STAND_IN } from "../run/play.ts";
import { Summarizer } from "../run/summarizer.ts";
import { takeTurn } from "../run/turn.ts";
import type { Scenario } from "../scenario/scenario.ts";
import { FORMAT_VERSION } from "../store/format.ts";
import { emptyRun } from "../store/run.ts";
import { fromSpans } from "../store/spans.ts";
import { Histories } from "../store/transcript.ts";

export interface ScriptedPlay extends Result {
  /** What each turn sent. */
  requests: Message[][];
  /** Each turn's session as it stood: its earlier messages, and last the new one. */
  stored: Message[][];
}

/**
 * What `--provider scripted` gives for one mode, with nothing saved.
 * Every figure in the handout and the key comes from here.
 */
export async function playScripted(scenario: Scenario, how: string | Mode): Promise<ScriptedPlay> {
  const mode =
    typeof how === "string" ? buildMode(parseMode(how)) : { name: "own.mjs", select: how };
  const model = scriptedModel(DEFAULTS.numCtx);
  const header = {
    formatVersion: FORMAT_VERSION,
    kind: "experiment" as const,
    name: scenario.name,
    startedAt: "",
    systemHash: "",
    modes: [mode.name],
    server: model.server,
    settings: settingsOf({}),
  };
  const run = emptyRun(header, scenario, "");
  const play = run.plays[0]!;
  const ask = model.chat;
  const size = async (sized: Message): Promise<number> => scriptedSize(sized);
  const setup = { mode, ask, size, summarizer: new Summarizer(ask, play), maxReply: null };

  const { system, facts } = scenario;
  const histories = new Histories();
  const [requests, stored]: [Message[][], Message[][]] = [[], []];
  for (const turn of scenario.turns) {
    const history = histories.of(turn);
    const next = message("user", turn.user);
    const record = await takeTurn({ system, facts, history, next }, setup);
    play.turns.push({ ...record, standIn: STAND_IN });
    if (record.error) break;

    stored.push([...history, next]);
    const sent = fromSpans(record.sent, stored.at(-1)!);
    requests.push(withSystem(record.system, sent));
    for (const item of [message("system", record.system), ...sent]) {
      run.sizes[item.role].set(item.content, scriptedSize(item));
    }
    history.push(next, message("assistant", turn.reply ?? STAND_IN));
  }
  return { ...analysePlay(run, play), requests, stored };
}

export function messagesSent({ turns }: Result): number[] {
  return turns.map((turn) => turn.messagesSent);
}

/** The scripted provider counts every prompt that fits, and a lab is built only if all do. */
export function promptTokens({ turns }: Result): number[] {
  return turns.map((turn) => turn.promptTokens ?? NaN);
}

/** Made-up turns, one for each session named, for questions that only count messages. */
export function smallTalk(sessions: string[], system = ""): Scenario {
  const turns = sessions.map((session) => ({ session, user: "Hello.", reply: "Hello." }));
  return { name: "small-talk", title: "", system, facts: "", modes: [], turns };
}
