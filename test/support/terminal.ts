import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, inject, onTestFinished, vi } from "vitest";
import { cleanEnv, scratch } from "./cli.ts";
import type { Launch } from "./cli.ts";

export function inTerminal(args: string, options?: Launch) {
  return nodeInTerminal([inject("program"), ...args.split(" ")], options);
}

/** Runs Node in a private tmux of 80 columns: a real terminal. */
export function nodeInTerminal(args: string[], { cwd = scratch(), env }: Launch = {}) {
  const folder = mkdtempSync(join(tmpdir(), "tmux-"));
  const tmux = (...words: string[]) =>
    execFileSync("tmux", ["-u", "-f", "/dev/null", "-S", join(folder, "socket"), ...words], {
      env: cleanEnv(env),
      encoding: "utf8",
    });
  // The shell outlives a Ctrl-C, and then keeps the screen there to be read.
  const shell = ["sh", "-c", 'trap : INT; "$@"; echo "[exit $?]"; cat', "sh"];
  const program = [process.execPath, ...args];
  tmux("new-session", "-d", "-x", "80", "-y", "200", "-c", cwd, ...shell, ...program);
  onTestFinished(() => {
    tmux("kill-server");
    rmSync(folder, { recursive: true, force: true });
  });

  const screen = () => tmux("capture-pane", "-p").trimEnd();
  const sees = async (pattern: RegExp) => {
    await vi.waitFor(() => expect(screen()).toMatch(pattern), { timeout: 120_000 });
    return screen();
  };
  const press = (...keys: string[]) => void tmux("send-keys", ...keys);
  return {
    cwd,
    sees,
    press,
    /** Types a line, and waits until the program has answered it and asks again, or has ended. */
    async say(line: string) {
      const before = await sees(/\nYou:$/);
      press("-l", line);
      press("Enter");
      await sees(new RegExp(`^[^]{${before.length}}[^]*\\n(You:|\\[exit \\d+\\])$`));
      return screen().slice(before.length);
    },
  };
}
