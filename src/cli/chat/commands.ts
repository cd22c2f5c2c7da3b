// The commands that can be typed into a chat, which start with a slash.
import { extname } from "node:path";
import { UsageError } from "../../core/errors.ts";
import { splitSystem } from "../../core/message.ts";
import type { Message } from "../../core/message.ts";
import { count, didYouMean } from "../../core/words.ts";
import type { Chat } from "../../engine/chat.ts";
import { isModeFile, needs, specOf, wordDependent } from "../../modes/names.ts";
import { loadModes } from "../../node/plan.ts";
import { writeFile } from "../../node/write-file.ts";
import { freezeScenario } from "../../report/freeze.ts";
import { code, text } from "../../report/report.ts";
import type { Block } from "../../report/report.ts";
import { modeLine } from "./wording.ts";

type Command = (chat: Chat, argument: string) => Block[] | Promise<Block[]>;

const COMMANDS: Record<string, Command> = {
  "/history": history,
  "/mode": mode,
  "/save": save,
  "/help": () => [{ kind: "dialogue", rows: HELP }],
};

const HELP = [
  ["/history", "What is stored, and what the next message would send"],
  ["/mode NAME", "Switch to a mode such as none, all, last4 or pairs2+summary"],
  ["/save FILE", "Write a scenario that replays this chat"],
  ["quit", "End the chat. So do exit and Ctrl-D"],
];

/** A path such as /usr/bin is not a command, and is sent as a message. */
export function isCommand(line: string): boolean {
  return /^\/[a-z]+(\s|$)/i.test(line);
}

export async function runCommand(line: string, chat: Chat): Promise<Block[]> {
  const name = line.split(/\s/, 1)[0]!;
  const command = COMMANDS[name.toLowerCase()];
  if (!command) {
    const guess = didYouMean(name, Object.keys(COMMANDS)) || " See /help.";
    throw new UsageError(`${name} is not a command.${guess} To send it, put it in quotes.`);
  }
  const argument = line.slice(name.length).trim();
  return command(chat, unquoted(argument));
}

function unquoted(argument: string): string {
  return argument.replace(/^(["'])(.*)\1$/, "$2");
}

async function history(chat: Chat): Promise<Block[]> {
  const { history, next, request } = await chat.preview();
  const { system, rest } = splitSystem(request);
  const stored = new Set(history);
  const sent = new Set(rest);
  const row = (status: string, { role, content }: Message): string[] => [status, role, content];

  const rows = [
    ...(system ? [["send", "system", system]] : []),
    ...history.map((item) => row(sent.has(item) ? "send" : "drop", item)),
    ...rest.filter((item) => !stored.has(item) && item !== next).map((item) => row("add", item)),
    ...(sent.has(next) ? [["send", "user", "(your next message)"]] : []),
  ];
  const storedCount = stored.size + (chat.run.scenario.system ? 1 : 0);
  const name = chat.player.modeName;
  const spec = specOf(name);
  const mayDiffer = !spec || needs(name, "sizes") || wordDependent(spec).length > 0;
  return [
    { kind: "dialogue", rows },
    text(
      `${count(storedCount, "message")} stored. Under ${name}, the next request would send ` +
        `${request.length}${mayDiffer ? ", though that depends on what you type" : ""}.`,
    ),
  ];
}

async function mode(chat: Chat, name: string): Promise<Block[]> {
  if (name) chat.player.useMode((await loadModes([name], chat.run.scenario, false))[0]!);
  return [text(modeLine(chat.player.modeName))];
}

function save({ run, play }: Chat, argument: string): Block[] {
  const withoutFlag = argument.replace(/^--overwrite(\s+|$)|\s+--overwrite$/, "");
  const name = unquoted(withoutFlag);
  const file = extname(name) ? name : `${name}.yaml`;
  if (!name || !/\.ya?ml$/i.test(file)) {
    throw new UsageError("/save needs the name of a YAML file, as in: /save talk.yaml");
  }
  if (play.turns.length === 0) throw new UsageError("There is nothing to save yet. Say something.");

  const used = play.turns.flatMap(({ typed }) => typed?.mode ?? []);
  const modes = [...new Set([...run.scenario.modes, ...used])].filter((one) => !isModeFile(one));
  const scenario = freezeScenario({ ...run, scenario: { ...run.scenario, modes } }, play);
  writeFile(file, scenario, { overwrite: withoutFlag !== argument });
  return [code(`Wrote ${file}, a scenario of ${count(play.turns.length, "turn")}.`)];
}
