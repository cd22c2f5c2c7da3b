// The text of a student's chat loop, and the chats on which it is tried.
import type { Turn } from "../../core/scenario.ts";

export const LOOP_FILE = "chat.py";
/** The name of the written question whose answer is that file. */
export const LOOP_QUESTION = "chat-loop";

/** How many earlier exchanges the finished loop sends. */
export const KEPT_EXCHANGES = 2;

/**
 * The whole file: first the part that talks to the server, which students need not change, then
 * `loop`.
 */
export function loopFile(loop: string): string {
  return `"""A chat loop. It needs only Python 3, and gets its server from "node lab.mjs watch"."""

import json
import os
import sys
import urllib.request

SYSTEM = {"role": "system", "content": "You work on an IT help desk. Answer briefly."}

if "HISTORY_LAB_MODEL" not in os.environ:
    sys.exit('Start me with: node lab.mjs watch --provider scripted --run "python3 ${LOOP_FILE}"')


def ask(messages):
    """Sends the messages, and returns the reply's text. Raises OSError if the request fails."""
    body = {"model": os.environ["HISTORY_LAB_MODEL"], "messages": messages, "stream": False}
    url = os.environ["OLLAMA_HOST"] + "/api/chat"
    with urllib.request.urlopen(url, json.dumps(body).encode()) as response:
        return json.load(response)["message"]["content"]


${loop}
`;
}

export const STARTER_LOOP: string = loopFile(`# Your work starts here.
history = []
while True:
    line = input("You: ")
    history.append({"role": "user", "content": line})
    reply = ask([SYSTEM] + history)
    print("Bot:", reply)`);

export const CHAT: Turn[] = [
  { user: "My printer is jammed.", reply: "Open the back tray, and pull the paper out." },
  { user: "Which tray was that?", reply: "The one at the back." },
  { user: "Now it prints stripes.", reply: "Clean the print head." },
  { user: "How do I do that?", reply: "Choose Clean in its menu." },
  { user: "It works again.", reply: "Good to hear." },
];

export interface Trial {
  turns: Turn[];
  /** The server answers this line with an error, however often it is asked. */
  failing?: Turn;
  /** Typed last. The program should end at it. */
  farewell?: string;
}

/** The program is started afresh for each, so that one mistake does not hide the other goals. */
export const TRIALS = {
  quit: { turns: CHAT.slice(0, 1), farewell: " Quit " },
  chat: { turns: CHAT },
  failure: { turns: CHAT.slice(0, 3), failing: CHAT[1]! },
} satisfies Record<string, Trial>;

export type TrialName = keyof typeof TRIALS;
