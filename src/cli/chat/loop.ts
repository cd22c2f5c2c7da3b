// A chat's loop: read a line, send it with what the mode keeps, show the reply, and repeat.
import { analysePlay } from "../../analysis/result.ts";
import { ModelError, UsageError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { figure } from "../../core/words.ts";
import type { Chat } from "../../engine/chat.ts";
import { thatFailed } from "../../node/open-chat.ts";
import { cutNote } from "../../report/dialogue.ts";
import { text } from "../../report/report.ts";
import { isCommand, runCommand } from "./commands.ts";
import { readLines } from "./input.ts";
import type { ChatScreen } from "./screen.ts";
import { costLine, verdict } from "./wording.ts";

const SEND_LESS = "Send less, with a shorter message or a window such as /mode pairs2";

/** Gives the exit code, once the input has ended or the person has quit. */
export async function talk(chat: Chat, screen: ChatScreen, signal: AbortSignal): Promise<number> {
  screen.ui.notice(`Saving in ${chat.run.file}\n`);
  let exitCode = 0;

  for await (const { line, isOnScreen } of readLines(signal)) {
    if (line === "") continue;
    if (/^\/?(quit|exit)$/i.test(line)) break;
    if (!isOnScreen) screen.echo(line);
    try {
      if (isCommand(line)) screen.show(await runCommand(line, chat));
      else await answer(line, chat, screen);
    } catch (error) {
      const code = tellFailure(error, screen);
      // A person has seen the error and carried on. A script can learn of it only this way.
      if (!process.stdin.isTTY) exitCode = Math.max(exitCode, code);
    }
    screen.endTurn();
  }

  if (chat.turns.length === 0) return exitCode;
  try {
    const result = await chat.checkFormula(screen.ui);
    screen.show([verdict(result)]);
    return Math.max(exitCode, result.check === "failed" ? 1 : 0);
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    screen.tell(`Could not measure message sizes: ${error.message}.`);
    return exitCode;
  }
}

async function answer(line: string, chat: Chat, screen: ChatScreen): Promise<void> {
  if (line.length > LIMITS.messageCharacters) {
    const limit = figure(LIMITS.messageCharacters);
    throw new UsageError(`That message is over ${limit} characters long. Send a shorter one.`);
  }
  screen.startReply();
  const { error } = await chat.player.takeTurn({ user: line }, screen.addToReply);
  if (error?.failure === "mode") throw new UsageError(`Nothing was sent: ${error.message}.`);
  if (error) throw new ModelError(error.failure, error.message);
  const { turns } = analysePlay(chat.run, chat.play);
  screen.endReply(cutNote(turns.at(-1)!.cutBy));
  screen.show([text(costLine(turns), "aside")]);
}

/** Gives the exit code that the failure stands for. */
function tellFailure(error: unknown, screen: ChatScreen): number {
  if (error instanceof UsageError) {
    screen.tell(error.message);
    return 2;
  }
  if (!(error instanceof ModelError)) throw error;
  screen.tell(thatFailed(error, SEND_LESS));
  return 1;
}
