import { nameOf } from "../../../analysis/recall/verdict.ts";
import { message } from "../../../core/message.ts";
import { STAND_IN } from "../../../core/scenario.ts";
import type { Scenario } from "../../../core/scenario.ts";
import { excerpt, figure, listed } from "../../../core/words.ts";
import { scriptedSize } from "../../../providers/scripted.ts";
import { escapeMarkdown } from "../../../report/formats/markdown.ts";
import { listKey, modesKey, numberKey } from "../keys.ts";
import { messagesSent, modesSendingFacts, playScripted, promptTokens } from "../scripted-play.ts";
import type { ScriptedPlay } from "../scripted-play.ts";
import { marked, written } from "../question.ts";
import { experiment, inPage, inTerminal, recallOf, table } from "../step.ts";
import type { LiveRun, Part, StepBuilder } from "../step.ts";
import { SCENARIO_FILE } from "../variant.ts";

/** Questions that are worked by hand keep to this many turns. */
const MOST_TURNS = 6;

const MODES: Record<string, string> = {
  none: "Only the new question.",
  all: "Everything so far.",
  last4: "A **window**, `history[-4:]`: the new question and the three messages before it.",
  "last4+facts": "The same window, with the facts **pinned** (added) to the system message.",
};

export const fourModes: StepBuilder = async ({ scenario, bundled }) => {
  const plays = await Promise.all(scenario.modes.map((mode) => playScripted(scenario, mode)));
  const playOf = (name: string): ScriptedPlay | undefined =>
    plays.find(({ mode }) => mode === name);
  const [all, last4] = [playOf("all")!, playOf("last4")!];
  const pinned = playOf("last4+facts");
  if (all.stored.every(({ length }) => length === 1)) return "no turn has any history to resend";

  const shown = Math.min(MOST_TURNS, scenario.turns.length);
  const early = Math.min(3, shown);
  // The last turn that asks for facts, or 0 if none does.
  const asked = scenario.turns.findLastIndex(({ recall }) => recall) + 1;
  const facts = listed((scenario.turns[asked - 1]?.recall ?? []).map(nameOf));
  const sending = modesSendingFacts(plays, asked);
  const only = (applies: unknown, ...parts: Part[]): Part[] => (applies ? parts : []);
  const frame = figure(scriptedSize(message("system", scenario.system)));

  return {
    title: "What to resend",
    minutes: 12,
    scenarios: { [SCENARIO_FILE]: scenario },
    parts: [
      "Models read, and charge for, **tokens**: pieces of words. A request's **prompt tokens** are " +
        "the sizes of its messages, added up. " +
        (scenario.system
          ? `Every request here also starts with a **system message** (standing instructions) of **${frame}** tokens.`
          : `Every request here also costs **${frame}** tokens for the markers around it.`),
      sizesTable(scenario, shown),
      scenario.modes.map((mode) => `- \`${mode}\`: ${MODES[mode]}`).join("\n"),
      ...only(pinned, `The facts are: “${escapeMarkdown(scenario.facts)}”`),
      "### Predict",
      marked(
        "window-messages",
        `Under \`last4\`, how many messages does each of turns 1 to ${shown} send?${scenario.system ? " Count the system message." : ""}`,
        listKey(messagesSent(last4).slice(0, shown)),
        "The new question is one of the four, and a system message comes on top. Early on there are fewer than four to send.",
      ),
      marked(
        "turn-cost-all",
        `How many prompt tokens does turn ${early} cost under \`all\`?`,
        numberKey(promptTokens(all)[early - 1]!),
        `Add up the system message, the earlier questions and replies, and the new question. Turn ${early}'s own reply is not written yet.`,
      ),
      marked(
        "turn-cost-window",
        `How many does turn ${shown} cost under \`last4\`?`,
        numberKey(promptTokens(last4)[shown - 1]!),
        "Take the new question and the three messages before it, replies included. Add the system message.",
      ),
      ...only(
        asked,
        marked(
          "modes-with-facts",
          `Turn ${asked} needs ${escapeMarkdown(facts)}. Which modes send what it needs?`,
          modesKey(sending, scenario.modes),
          "Find where it was said. Does each mode reach back that far, or carry it in some other way?",
        ),
      ),
      "### See",
      inTerminal("After your counts, a real model answers a user called Ravi."),
      inPage(
        "Beside each mode's name is its total for the whole chat. Use ‹ and › to see each turn.",
      ),
      experiment("modes", scenario, { turn: asked || shown }),
      inPage("Does dropping the facts matter? Here a real model answers a user called Ravi."),
      // In this recording every mode was given the same transcript, so only the mode differs.
      experiment("modes", bundled("ravi"), { recorded: "ravi-replay", turn: 5 }),
      "### Explain",
      written(
        "mode-or-model",
        "Pick a reply that made up a name. Is the model to blame, or the mode, and how can you tell? Which mode " +
          "would you choose for 100 turns, and what could it lose?",
      ),
      ...only(asked, liveRun(scenario.modes, sending, asked)),
    ],
    practice: pinned && [
      marked(
        "facts-cost",
        "Over step 2's whole conversation, how many more prompt tokens does `last4+facts` cost than `last4`?",
        numberKey(pinned.totalPromptTokens! - last4.totalPromptTokens!),
        "The facts are paid for on every turn. Compare the two modes' totals in step 2.",
      ),
    ],
  };
};

export function sizesTable({ turns }: Scenario, shown: number): string {
  const hasSessions = turns.some(({ session }) => session);
  return table(
    ["Turn", "The user says", "Tokens", "Reply's tokens"],
    turns
      .slice(0, shown)
      .map(({ user, reply = STAND_IN, session }, at) => [
        at + 1,
        `${hasSessions ? `(${session ?? "shared"}'s history) ` : ""}${excerpt(user, 110)}`,
        scriptedSize(message("user", user)),
        at + 1 < turns.length ? scriptedSize(message("assistant", reply)) : "",
      ]),
  );
}

function liveRun(modes: string[], sending: string[], turn: number): LiveRun {
  const expecting = (verdict: string, some: string[]): LiveRun["checkpoints"] =>
    some.length === 0
      ? []
      : [
          {
            claim: `Modes that ${verdict === "forgot" ? "drop" : "send"} the facts say \`${verdict}\`.`,
            holds: (results) => some.every((mode) => recallOf(results, mode, turn) === verdict),
          },
        ];
  const dropping = modes.filter((mode) => !sending.includes(mode));
  return {
    kind: "live",
    scenario: SCENARIO_FILE,
    modes: [],
    checkpoints: [...expecting("forgot", dropping), ...expecting("remembered", sending)],
  };
}
