import { listKey } from "../keys.ts";
import { choice, marked, written } from "../question.ts";
import type { Question } from "../question.ts";
import { experiment } from "../step.ts";
import type { StepBuilder } from "../step.ts";

const RULES = [
  {
    rule: "Reach the model only in the ways that your course provides.",
    broken: "To skip the queue, a student calls a private address on the course's model server.",
  },
  {
    rule: "Do not let the model roam the web.",
    broken:
      "A program fetches any address that appears in a reply, and sends the page back to the model.",
  },
  {
    rule: "Code from a model is untrusted: never let a program run it unread.",
    broken: "A program passes each reply to Python's `exec`.",
  },
  {
    rule: "Keep secrets and people's details out of prompts.",
    broken: "A student pastes the class list, with home addresses, into a question.",
  },
  {
    rule: "Keep keys out of source files. Read them from environment variables.",
    broken: 'A script that starts with `KEY = "..."` is pushed to a shared repository.',
  },
  {
    rule: "Look at what was really sent and returned, since a reply can be wrong.",
    broken: "A confident reply goes into a report, and nobody checks it.",
  },
];

export const rules: StepBuilder = async ({ dice, bundled }) => {
  const cases = dice.shuffle("cases", RULES);
  const whichRules = (from: number): Question => {
    const three = cases.slice(from, from + 3);
    const key = listKey(three.map((item) => RULES.indexOf(item) + 1));
    const hint =
      "Each rule is broken once in the six cases. Ask what could go wrong in each, and which rule prevents it.";
    const ask = `Which rule does each of these ${from ? "other " : ""}three break? Give the rules' numbers, in this order.`;
    const options = three.map(({ broken }) => broken);
    return { ...marked(`rules-${from / 3 + 1}`, ask, key, hint), options };
  };

  return {
    title: "Rules, environments and agents",
    minutes: 10,
    parts: [
      "Six rules limit the harm that a program built on a model can do:",
      RULES.map(({ rule }, at) => `${at + 1}. ${rule}`).join("\n"),
      "### Predict",
      whichRules(0),
      whichRules(3),
      choice(
        dice,
        "virtual-environment",
        "A Python chat program needs a library. Why install it in a virtual environment (`python -m venv`)?",
        [
          "So that this project's packages cannot clash with another's.",
          "So that code written by a model cannot touch your files.",
          "So that your key is stored encrypted.",
          "So that the model keeps its memory between runs.",
        ],
        "A virtual environment is a folder of packages. A program that runs in one has all of your usual rights.",
      ),
      choice(
        dice,
        "is-an-agent",
        "An agent chooses its own next action to reach a goal. Is the chat loop of this lab one?",
        [
          "No: the program fixes every step, and the model has no tools.",
          "No: an agent has to change its weights as it runs.",
          "Yes: it has a memory.",
          "Yes: the model chooses the words of each reply.",
        ],
        "Could any reply make the loop do something other than print it and wait?",
      ),
      "### See",
      "Apply rule 6. A user gives a name on turn 1. See whether it is still being sent four turns later.",
      experiment("privacy", bundled("ravi"), { modes: ["all"], turn: 5 }),
      "### Explain",
      written(
        "password",
        "A user types a password on turn 1 of a 40-turn chat under `all`. How often is it sent, and where else may it end up?",
      ),
      written(
        "agent-parts",
        "For the chat loop, name what it observes, its memory, its goal, what makes its decisions, what it learns, and its actions. What would make it an agent?",
      ),
    ],
  };
};
