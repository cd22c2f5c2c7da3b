import { KEPT_EXCHANGES, LOOP_FILE, LOOP_QUESTION, STARTER_LOOP } from "../loop-file.ts";
import { written } from "../question.ts";
import { inPage, inTerminal, commandBlock, SCRIPTED } from "../step.ts";
import type { StepBuilder } from "../step.ts";

const RUN = `--run "python3 ${LOOP_FILE}"`;

const GOALS = [
  "**End at `quit`,** in any mix of capitals and with any spaces around it. Do not send that line.",
  "**Store the replies,** so that the model is sent both sides of the chat.",
  "**Leave no trace of a failed request.** If `ask` raises `OSError`, say so and take the next " +
    "line. The history must be as it was before the line that failed.",
  `**Keep a window.** Send the system message, the last ${KEPT_EXCHANGES} exchanges and the new ` +
    "line. An exchange is a line with its reply.",
];

export const writeTheLoop: StepBuilder = async () => ({
  title: "Write the loop",
  minutes: 25,
  parts: [
    `Now write the program itself. \`${LOOP_FILE}\` is a chat loop in Python that runs, but ` +
      "is not finished. Change the loop at the end of it to meet four goals:",
    GOALS.map((goal, at) => `${at + 1}. ${goal}`).join("\n"),
    inPage(
      "To run it you need a computer with Python 3 and Node, and the lab's folder from your " +
        "instructor: step 8 of its handout has the commands. Without them, write it here unchecked.",
    ),
    inTerminal(
      "It needs Python 3, and no model. On Windows, type `py` in place of `python3`. This types " +
        "Ravi's lines into your program, shows what each request held, and names its mode or its bug:",
      commandBlock(`watch ravi ${SCRIPTED} ${RUN}`),
      `Leave out \`ravi\` to do the typing yourself. When the window is right, the mode is \`pairs${KEPT_EXCHANGES}\`. ` +
        "This tests all four goals, with a request that fails on purpose, and gives a hint for each:",
      commandBlock(`submit ${RUN}`),
      `The result goes into the file that you hand in. It is kept until you change \`${LOOP_FILE}\`.`,
    ),
    {
      ...written(LOOP_QUESTION, `Your finished \`${LOOP_FILE}\`.`),
      marks: GOALS.length,
      file: { name: LOOP_FILE, starter: STARTER_LOOP },
    },
  ],
});
