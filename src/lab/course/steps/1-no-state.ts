import { listKey, numberKey, yesNoKey } from "../keys.ts";
import { marked, written } from "../question.ts";
import { messagesSent, messagesSentOnTurn, playScripted } from "../scripted-play.ts";
import { experiment, fenced, inPage, inTerminal, recallOf, commandBlock } from "../step.ts";
import type { Materials, Part, StepBuilder } from "../step.ts";

const LOOP = `
history = []
while True:
    history.append({"role": "user", "content": input()})
    reply = ask(history)  # one request
    history.append({"role": "assistant", "content": reply})
    print(reply)`;

const RESPONSE = `
{
  "choices": [{ "message": { "role": "assistant", "content": "It is CS3940." } }],
  "usage": { "prompt_tokens": 58, "completion_tokens": 7, "total_tokens": 65 }
}`;

export const noState: StepBuilder = async (materials) => {
  const cs3940 = materials.bundled("cs3940");
  const alone = await playScripted(cs3940, "none");
  const [first, second] = cs3940.turns.map(({ user }) => `“${user}”`);

  return {
    title: "Where is the memory?",
    minutes: 5,
    parts: [
      "A chat program sends the model a **request**: a list of messages. One request and its reply " +
        "make a **turn**.",
      fenced("python", LOOP),
      "The rule for which earlier messages to send is a **mode**. This loop's mode is `all`. With " +
        "`ask(history[-1:])` it would be `none`.",
      "### Predict",
      marked(
        "fact-sent-alone",
        `You type ${first} Then you ask ${second} Under \`none\`, is the module's name in the second request?`,
        yesNoKey(alone.turns[1]!.factsSent === true),
        "Write out history[-1:] as it is on turn 2. The model gets that and nothing else.",
      ),
      "### See",
      inPage(
        "Click `none`, then `all`, and compare what turn 2 sends. The numbers are sizes, in " +
          "tokens, which the next step explains.",
      ),
      experiment("memory", cs3940, { recorded: "cs3940", turn: 2 }),
      "### Explain",
      "The model is the same both times. It keeps nothing between requests, so it knows only what " +
        "your program sends again.",
      {
        kind: "live",
        scenario: "cs3940",
        modes: [],
        checkpoints: [
          {
            claim: "Under `none`, turn 2 misses the module.",
            holds: (results) => recallOf(results, "none", 2) === "forgot",
          },
          {
            claim: "Under `all`, it names it.",
            holds: (results) => recallOf(results, "all", 2) === "remembered",
          },
        ],
      },
    ],
    practice: await practice(materials),
  };
};

async function practice({ bundled, dice }: Materials): Promise<Part[]> {
  const [ada, sessions] = [bundled("ada"), bundled("sessions")];
  const late = dice.between("late turn", 8, 30);
  return [
    marked(
      "ada-messages",
      "Ada takes three turns under `all`, with no system message. How many messages does each request carry?",
      listKey(messagesSent(await playScripted(ada, "all"))),
      "In step 1's loop, count the appends between one call of ask and the next.",
    ),
    marked(
      "session-messages",
      "A bot keeps one history for each user. Alice writes, then Bob, then Alice again. How many " +
        "messages does each request carry under `all`?",
      listKey(messagesSent(await playScripted(sessions, "all"))),
      "Bob's list starts empty, and nothing of his is ever added to Alice's.",
    ),
    experiment("counts", ada),
    experiment("counts", sessions),
    marked(
      "late-turn-messages",
      `Another chat starts with a system message, and uses \`all\`. How many messages does the request on turn ${late} carry?`,
      numberKey(await messagesSentOnTurn(late, "Be brief.", "all")),
      "Count the system message, the questions so far, and the replies so far. This turn has no reply yet.",
    ),
    written(
      "where-memory-is",
      "A friend says, “The model has learnt my favourite module.” Where is that fact really kept? " +
        "What happens to it when the program restarts, and how could you save it?",
    ),
    "Inside `ask`, a server that follows OpenAI's format answers like this:",
    fenced("json", RESPONSE),
    inTerminal(
      "Ollama's own format is a little different. Here is a real request, with its response:",
      commandBlock("show reference/cs3940 --raw --turn 2"),
    ),
    written(
      "reading-a-response",
      "That JSON is in a Python dict called `response`. Which expression gives the reply's text? " +
        "Which of the three counts depends on the history, and not on the new reply?",
    ),
  ];
}
