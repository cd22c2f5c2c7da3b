// Prices a mode without asking a model. The usual loop plays it on the replies that another mode
// got, and in place of a server, the measured sizes of what it sends are added up.
import { predictTokens } from "../analysis/exact.ts";
import { predictionOf } from "../analysis/prediction.ts";
import type { Prediction } from "../analysis/prediction.ts";
import { ModelError } from "../core/errors.ts";
import { hashOf } from "../core/hash.ts";
import { hasTwoInARow, message, splitSystem } from "../core/message.ts";
import type { Message } from "../core/message.ts";
import type { ChatModel } from "../core/model.ts";
import { emptyRun, inMemory, isWhole, usesReplyLines } from "../core/run/run.ts";
import type { Play, Run } from "../core/run/run.ts";
import { transcript } from "../core/run/transcript.ts";
import { buildMode } from "../modes/build.ts";
import { needs, parseMode } from "../modes/names.ts";
import { Player } from "./play.ts";

/** Gets the figures that a run does not hold yet, and adds them to it. null means unknown. */
export interface Measurer {
  measure(message: Message): Promise<number | null>;
  countWhole(messages: Message[]): Promise<number | null>;
}

/** A run of one mode, which is never saved. It stops at a turn that needs an unknown figure. */
export async function whatIf(run: Run, on: Play, name: string, measurer?: Measurer): Promise<Run> {
  const turns = transcript(run, on).map(({ turn, reply }) =>
    usesReplyLines(run) ? turn : { ...turn, reply: reply?.text ?? undefined },
  );
  const settings = { ...run.settings, replay: true, repeat: 1 };
  const header = { ...run, kind: "experiment" as const, modes: [name], settings };
  const imagined = { ...emptyRun(header, { ...run.scenario, turns }), sizes: run.sizes };

  const known = (tokens: number | null | undefined): number => {
    if (typeof tokens === "number") return tokens;
    throw new ModelError("refused", "a size that it needs was not measured");
  };
  const size = async (sized: Message): Promise<number> =>
    known(run.sizes[sized.role].get(sized.content) ?? (await measurer?.measure(sized)));
  const count = async (messages: Message[]): Promise<number> => {
    if (hasTwoInARow(messages)) {
      return known(run.counts.get(hashOf(messages)) ?? (await measurer?.countWhole(messages)));
    }
    const { system, rest } = splitSystem(messages);
    const sum = (): number | null => predictTokens({ system, messages: rest }, run.sizes);
    if (sum() === null) for (const sent of [message("system", system), ...rest]) await size(sent);
    return known(sum());
  };
  const chat: ChatModel["chat"] = async ({ messages }) => {
    return { text: null, promptTokens: await count(messages), replyTokens: null };
  };

  const mode = buildMode(parseMode(name));
  const setup = { recorder: inMemory(imagined), play: imagined.plays[0]!, mode, chat, size };
  const player = new Player(setup);
  for (const turn of player.turnsLeft()) await player.takeTurn(turn);
  return imagined;
}

/** `--mode all` is easily read as "every mode", so a run of `all` alone predicts the others. */
export function modesToPredict({ kind, modes, scenario }: Run): string[] {
  if (kind !== "experiment" || modes.join() !== "all") return [];
  const lacksFacts = (name: string): boolean => needs(name, "facts") && scenario.facts === "";
  return scenario.modes.filter(
    (name) => name !== "all" && !needs(name, "model") && !lacksFacts(name),
  );
}

export async function predictOtherModes(run: Run, measurer?: Measurer): Promise<Prediction[]> {
  const predictions: Prediction[] = [];
  for (const name of isWhole(run) ? modesToPredict(run) : []) {
    const imagined = await whatIf(run, run.plays[0]!, name, measurer);
    if (isWhole(imagined)) predictions.push(predictionOf(imagined));
  }
  return predictions;
}
