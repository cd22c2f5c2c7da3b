import { message } from "../../../core/message.ts";
import { comparableFacts } from "../../../core/scenario.ts";
import { figure } from "../../../core/words.ts";
import { scriptedSize } from "../../../providers/scripted.ts";
import { budgetGoals } from "../budget.ts";
import type { BudgetTask } from "../budget.ts";
import { numberKey } from "../keys.ts";
import { MODE_FILE, starterMode } from "../mode-file.ts";
import { playScripted, promptTokens } from "../scripted-play.ts";
import type { ScriptedPlay } from "../scripted-play.ts";
import { marked, written } from "../question.ts";
import type { ModeJudge, Question } from "../question.ts";
import { checkpoint, inPage, inTerminal, commandBlock, SCRIPTED } from "../step.ts";
import type { Materials, StepBuilder } from "../step.ts";
import { SCENARIO_FILE } from "../variant.ts";
import { sizesTable } from "./2-modes.ts";

const PHRASEBOOK = `| Python | JavaScript |
| --- | --- |
| \`used = size(next)\` | \`let used = await size(next);\` |
| \`[first, *rest]\` | \`[first, ...rest]\` |
| \`for i in range(8, -1, -2):\` | \`for (let i = 8; i >= 0; i -= 2) { … }\` |
| \`history[:2]\` | \`history.slice(0, 2)\` |
| \`used += size(reply)\` | \`used += await size(reply);\` |
| \`if used > BUDGET: break\` | \`if (used > BUDGET) break;\` |
| \`print(used)\` | \`console.log(used);\` |`;

export const writeYourOwnMode: StepBuilder = async (materials) => {
  const { scenario } = materials;
  if (!scenario.turns.some(({ recall }) => recall)) return 'no turn has a "recall" check';
  const all = await playScripted(scenario, "all");
  const found = await findBudget(materials, all);
  if (!found) {
    return "neither pinned facts nor the opening exchange sends its facts for less than all of the history";
  }
  const { task, remedy } = found;
  const { budgetTokens } = task;
  const [withinBudget, keepsTheThread, wastesNoRoom] = budgetGoals(task);
  const basis = [budgetTokens, scenario.system, comparableFacts(scenario.facts), all.stored.at(-1)];
  const goal = (name: string, ask: string, fault: ModeJudge, hint: string): Question => {
    return { kind: "mode", name, ask, marks: 1, hint, basis, fault };
  };
  const frame = scriptedSize(message("system", scenario.system));
  const command = `${SCENARIO_FILE} --mode ./${MODE_FILE} ${SCRIPTED}`;

  return {
    title: "Write your own mode",
    minutes: 25,
    scenarios: { [SCENARIO_FILE]: scenario },
    mode: { budgetTokens, remedy, starter: starterMode(budgetTokens) },
    parts: [
      `Counting messages is a rough way to limit cost, since they differ in size. Your budget is **${budgetTokens} tokens ` +
        "for each prompt**, on step 2's conversation. You will write a mode that keeps to it: a function " +
        "that returns the messages to send. An **exchange** is a question with its reply.",
      inPage(sizesTable(scenario, scenario.turns.length)),
      inPage(
        `Every prompt also has **${frame}** tokens of ${scenario.system ? "system message" : "markers"}.`,
      ),
      "### Predict",
      {
        ...marked(
          "first-over-budget",
          `The function starts out sending everything. Which turn is the first to go over ${budgetTokens} tokens?`,
          numberKey(promptTokens(all).findIndex((tokens) => tokens > budgetTokens) + 1),
          "Go down the prompt tokens of each turn under all, until one is over the budget.",
        ),
        basis,
      },
      "### Write",
      inTerminal(`The function is in \`${MODE_FILE}\`. This plays it:`, commandBlock(command)),
      checkpoint(
        `Before any change, the total is \`${figure(all.totalPromptTokens!)}\`, as under all.`,
      ),
      "You need about four lines of JavaScript. As in Python, `+` joins strings. These differ:",
      PHRASEBOOK,
      "Change the function to meet three goals, each of which includes the ones before it. Every " +
        "request must still start with any system text, and end with the new message.",
      goal(
        "mode-budget",
        `No prompt is over ${budgetTokens} tokens, and a turn that asks for the facts is sent them.`,
        withinBudget,
        remedy === "facts"
          ? "Join facts to the system text. Add up sizes, starting with the system message and the new one, with await before each size(). Stop before the budget is passed."
          : "The facts are in the opening exchange, so always send it. Put await before each size(), and stop before the budget is passed.",
      ),
      goal(
        "mode-order",
        "Each request holds the exchange just before it, and its messages are in the order in which they were said.",
        keepsTheThread,
        "Work back from the newest exchange, and put each older one in front of those that you have kept.",
      ),
      goal(
        "mode-no-waste",
        "No room is wasted: the newest exchange that a request leaves out would not have fitted.",
        wastesNoRoom,
        "A fixed number of exchanges will not do. Keep going while the sizes fit; a prompt of exactly the budget is allowed.",
      ),
      inTerminal("After each change, let `submit` test the goals:", commandBlock("submit")),
      "### Explain",
      written(
        "what-mode-loses",
        "Describe a conversation in which your mode would lose something that matters. What would you add to save it, and at what cost?",
      ),
    ],
  };
};

/** A budget that `all` breaks, and that a known solution keeps. */
async function findBudget(
  { scenario, dice }: Materials,
  all: ScriptedPlay,
): Promise<{ task: BudgetTask; remedy: "facts" | "first" } | undefined> {
  const most = Math.max(...promptTokens(all));
  for (const remedy of scenario.facts ? (["facts", "first"] as const) : (["first"] as const)) {
    const least = Math.max(...promptTokens(await playScripted(scenario, `pairs1+${remedy}`)));
    if (least >= most) continue;
    const budgetTokens =
      least + Math.floor(((most - least) * dice.between("budget", 35, 55)) / 100);
    const task = { scenario, budgetTokens, stored: all.stored, exchanges: all.exchanges };
    const { requests } = await playScripted(scenario, `tokens${budgetTokens}+${remedy}`);
    const faults = await Promise.all(budgetGoals(task).map((fault) => fault(requests)));
    if (!faults.some(Boolean)) return { task, remedy };
  }
  return undefined;
}
