import { modesKey, numberKey } from "../keys.ts";
import { messagesSent, modesSendingFacts, playScripted } from "../scripted-play.ts";
import { choice, marked, written } from "../question.ts";
import type { Question } from "../question.ts";
import { checkpoint, experiment, inTerminal, commandBlock, SCRIPTED } from "../step.ts";
import type { StepBuilder } from "../step.ts";

/** The reference runs were recorded with these. */
const VOICES = {
  pirate: "You teach Python lists, and you talk like a pirate.",
  child: "You teach Python lists to a child of ten. Use very simple words.",
  brief: "You teach Python lists. Never use more than ten words.",
};
const TOPICS = ["recursion", "sorting", "dictionaries", "exceptions", "generators"];

export const repliesAndInstructions: StepBuilder = async ({ bundled, dice }) => {
  const frameworks = bundled("frameworks");
  const { modes, turns } = frameworks;
  const plays = await Promise.all(modes.map((mode) => playScripted(frameworks, mode)));
  const whichSend = (name: string, turn: number, ask: string, hint: string): Question =>
    marked(name, ask, modesKey(modesSendingFacts(plays, turn), modes), hint);
  const [quiz, persona] = [bundled("trivia"), bundled("persona")];
  const trivia = await playScripted(quiz, "all");
  const topic = dice.pick("topic", TOPICS);

  return {
    title: "Replies and instructions",
    minutes: 15,
    parts: [
      `A programmer opens with “${turns[0]!.user}” Next comes “${turns[1]!.user}” After some ` +
        `other questions, turn ${turns.length} asks about the list again. Besides \`all\`, we try ` +
        "`user-only`, which resends the questions but no replies, and `pairs3`, which resends the last " +
        "three **exchanges** (a question with its reply).",
      `In a second chat, the model hosts a quiz and keeps the score, over ${trivia.turns.length} turns. In a third, ` +
        "a system message gives a tutor a voice, a topic and a word limit.",
      "### Predict",
      whichSend(
        "list-sent-early",
        2,
        "Which of `all`, `user-only` and `pairs3` send the list of frameworks on turn 2?",
        "Who wrote the list, the user or the model?",
      ),
      whichSend(
        "list-sent-late",
        turns.length,
        `Which of them still send it on turn ${turns.length}?`,
        "Count back three exchanges from that turn. Does any of them name a framework?",
      ),
      marked(
        "quiz-messages",
        "The quiz has a system message. How many messages has the program stored when it ends, counting that one and the last reply?",
        numberKey(messagesSent(trivia).at(-1)! + 1),
        "The last request is not the end: its reply is stored too.",
      ),
      choice(
        dice,
        "where-topic-goes",
        "A student picks a topic when a long tutoring chat starts. The program resends only the newest messages. Where should the topic go?",
        [
          "In the system message, which is sent on every turn.",
          "In the first user message, which the model reads first.",
          "In the first reply, so that the model has said it itself.",
          "Nowhere: the model learns it during the first turn.",
        ],
        "Which message does no mode ever drop?",
      ),
      "### See",
      "First the counts. Then what a real model made of “the second one”, with and without its own list.",
      experiment("replies", frameworks),
      experiment("replies", frameworks, {
        recorded: "frameworks",
        modes: ["all", "user-only"],
        turn: 2,
      }),
      "In the quiz, the score is nowhere but in the model's replies.",
      experiment("quiz", quiz, { modes: ["all"] }),
      inTerminal(
        "This lists all that a real model's quiz stored:",
        commandBlock("show reference/trivia --history"),
      ),
      "Here is one question under three system messages. Last comes a tutor that was told never to use more than 30 words.",
      ...Object.entries(VOICES).map(([voice, system]) =>
        experiment(
          "voices",
          { ...persona, system },
          { recorded: `persona-${voice}`, modes: ["all"], turns: 1, turn: 1 },
        ),
      ),
      experiment("voices", persona, { recorded: "persona", modes: ["all"], turn: 3 }),
      inTerminal(
        "Now choose the tutor's topic. Even with no history, turn 4 still sends it:",
        commandBlock(`persona none --var topic=${topic} ${SCRIPTED}`, "show --turn 4"),
      ),
      checkpoint(`\`${topic}\` is sent, but the day of the exam is \`dropped\`.`),
      {
        kind: "live",
        scenario: "frameworks",
        modes: ["all", "user-only"],
        turns: 2,
        checkpoints: [
          {
            claim: "Under `all`, the reply on turn 2 names a framework.",
            holds: ([all]) => all?.turns[1]?.recall === "remembered",
          },
        ],
      },
      {
        kind: "live",
        scenario: "persona",
        modes: ["all"],
        turns: 1,
        systems: Object.values(VOICES),
        checkpoints: [
          {
            claim: "The three replies differ.",
            holds: (results) =>
              new Set(results.map(({ turns }) => turns[0]?.reply).filter(Boolean)).size ===
              Object.keys(VOICES).length,
          },
        ],
      },
      {
        kind: "live",
        scenario: "persona",
        modes: ["all"],
        checkpoints: [
          {
            claim: "At least one reply breaks the word limit.",
            holds: ([all]) => !!all?.turns.some(({ expectMet }) => expectMet === false),
          },
        ],
      },
      "### Explain",
      written(
        "why-store-replies",
        "Why must a program store the model's replies, and not just the questions? Use one example from the frameworks and one from the quiz.",
      ),
      written(
        "obeying-instructions",
        "Did the real model obey its system messages? Quote an example. If a reply must never pass 30 words, what has to enforce that?",
      ),
    ],
  };
};
