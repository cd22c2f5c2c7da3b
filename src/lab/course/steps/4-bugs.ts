import { withSystem } from "../../../core/message.ts";
import type { Mode } from "../../../modes/mode.ts";
import type { Dice } from "../dice.ts";
import { letterKey, numberKey } from "../keys.ts";
import { messagesSent, messagesSentOnTurn, playScripted } from "../scripted-play.ts";
import { marked, written } from "../question.ts";
import { experiment, fenced, table } from "../step.ts";
import type { StepBuilder } from "../step.ts";
import { SCENARIO_FILE } from "../variant.ts";

const askTwice: Mode = ({ system, history, next }) => withSystem(system, [...history, next, next]);

/** Students see each bug's `code`. Its `mode` sends the same messages, so that we can count them. */
const BUGS = [
  {
    name: "forgetsReplies",
    fault: "stores no replies",
    mode: "user-only",
    code: `
history = [SYSTEM]
for text in questions:
    history.append(user(text))
    reply = ask(history)
    print(reply)`,
    hint: "How many messages does this loop add to its list on each turn?",
  },
  {
    name: "startsAfresh",
    fault: "starts afresh",
    mode: "none",
    code: `
for text in questions:
    history = [SYSTEM]
    history.append(user(text))
    reply = ask(history)
    history.append(assistant(reply))`,
    hint: "What is in this loop's list at the start of its second turn?",
  },
  {
    name: "asksTwice",
    fault: "asks twice",
    mode: askTwice,
    code: `
history = [SYSTEM]
for text in questions:
    history.append(user(text))
    reply = ask(history + [user(text)])
    history.append(assistant(reply))`,
    hint: "Write out what this loop passes to ask on its very first turn.",
  },
];
type Bug = (typeof BUGS)[number];
const LETTERS = ["X", "Y", "Z"];

/** In the order in which this student sees them. */
export function buggyLoops(dice: Dice): Bug[] {
  return dice.shuffle("loops", BUGS);
}

/** `results` are the loops in the order of their letters. */
function slipsAbout(loop: Bug, results: Bug[]): Record<string, string> {
  const slips = results.flatMap((other, at) =>
    other === loop ? [] : [[LETTERS[at], `took "${loop.fault}" for "${other.fault}"`]],
  );
  return Object.fromEntries(slips);
}

export const findTheBug: StepBuilder = async ({ dice, scenario }) => {
  const turns = scenario.turns.slice(0, 5);
  if (turns.length < 3) return "it needs three turns to tell the loops apart";
  if (new Set(turns.map(({ session }) => session)).size > 1)
    return "its loops keep only one session";

  const loops = buggyLoops(dice);
  const tables = dice.shuffle("tables", BUGS);
  const plays = await Promise.all(
    tables.map(({ mode }) => playScripted({ ...scenario, turns }, mode)),
  );
  const late = dice.between("buggy turn", 8, 30);
  const listing = loops.map(({ code }, at) => `# Loop ${at + 1}${code}`).join("\n\n");

  return {
    title: "Find the bug",
    minutes: 6,
    scenarios: { [SCENARIO_FILE]: scenario },
    parts: [
      "Each loop was meant to send `all`, and has one bug. `user(text)` and `assistant(reply)` " +
        "each make a message.",
      fenced("python", scenario.system ? listing : listing.replaceAll("SYSTEM", "")),
      table(
        ["Result", "Messages on each turn"],
        plays.map((play, at) => [LETTERS[at]!, messagesSent(play).join(", ")]),
      ),
      "### Predict",
      ...loops.map((loop, at) => ({
        ...marked(
          `loop-${at + 1}`,
          `Which result is loop ${at + 1}'s?`,
          letterKey(LETTERS[tables.indexOf(loop)]!, LETTERS),
          loop.hint,
        ),
        slips: slipsAbout(loop, tables),
      })),
      "### See",
      "Two bugs behave like modes: `none`, and `user-only`, which resends no replies.",
      experiment("bugs", scenario, { modes: ["none", "all", "user-only"], turns: turns.length }),
      "### Explain",
      "No loop crashes. You find such bugs by looking at what was sent.",
    ],
    practice: [
      marked(
        "buggy-turn-messages",
        `Take the loop in step 4 that sends most. How many messages would it send on turn ${late}?`,
        numberKey(await messagesSentOnTurn(late, scenario.system, askTwice)),
        "Find its row in step 4's table, and carry on the pattern. How much does each turn add?",
      ),
      written(
        "bug-fixes",
        "For each of those loops, say what is wrong, and give the one-line fix.",
      ),
    ],
  };
};
