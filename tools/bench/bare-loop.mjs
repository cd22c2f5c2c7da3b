// The least that a program can do: the same requests, with nothing checked and nothing saved.
/* global fetch, console, process */
import { readFileSync } from "node:fs";

const { url, request, system, facts, turns } = JSON.parse(readFileSync(process.argv[2], "utf8"));
const kept = { none: 1, all: Infinity, last4: 4, "last4+facts": 4 };

async function play([mode, count]) {
  const opening = {
    role: "system",
    content: mode.endsWith("facts") ? `${system} ${facts}` : system,
  };
  const history = [];
  let total = 0;
  for (const { user } of turns) {
    history.push({ role: "user", content: user });
    const body = JSON.stringify({
      ...request,
      stream: false,
      messages: [opening, ...history.slice(-count)],
    });
    const answer = await (await fetch(`${url}/api/chat`, { method: "POST", body })).json();
    history.push({ role: "assistant", content: answer.message.content.trim() });
    total += answer.prompt_eval_count;
  }
  return total;
}

const totals = [];
for (const mode of Object.entries(kept)) {
  totals.push(process.argv[3] === "at-once" ? play(mode) : await play(mode));
}
console.log(JSON.stringify(await Promise.all(totals)));
