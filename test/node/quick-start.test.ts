import { readdirSync } from "node:fs";
import { join } from "node:path";
import libraryWidth from "string-width";
import { expect, test } from "vitest";
import { NARROW } from "../../tools/text-width.ts";
import { cli, scratch } from "../support/cli.ts";
import { command } from "../support/command.ts";

test("whatever is measured without string-width has the width that it would give", () => {
  const everyCharacter = Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code));
  const narrow = everyCharacter.filter((character) => NARROW.test(character));
  expect(narrow).toEqual(expect.arrayContaining(["a", "é", "→", "…"]));
  expect(narrow.filter((character) => libraryWidth(character) !== 1)).toEqual([]);
  expect(libraryWidth(narrow.join(""))).toBe(narrow.length);
});

test.each(["llama3", "o200k"])(
  "the built program counts with %s and wraps wide text as the source does",
  async (tokenizer) => {
    const user = "東京の天気は? 👩‍👩‍👧 Ünïcödé → привет \\ ` ${x} ".repeat(6);
    const cwd = scratch({ "s.json": JSON.stringify({ turns: [{ user, reply: user }] }) });
    const run = `s.json all --tokenizer ${tokenizer}`;
    const totals = ({ json }) => json.runs.map(({ totalPromptTokens }) => totalPromptTokens);
    const built = totals(await cli(`${run} --format json`, { cwd }));
    expect(built).toEqual(totals(await command(`${run} --format json`, { cwd })));
    expect(built[0]).toBeGreaterThan(100);

    const turn = "show --mode all --turn 1";
    const wideLines = ({ stdout }) => stdout.split("\n").filter((line) => line.includes("東京"));
    const lines = wideLines(await cli(turn, { cwd }));
    expect(lines).toEqual(wideLines(await command(turn, { cwd })));
    expect(lines.length).toBeGreaterThan(1);
  },
);

test.skipIf(parseInt(process.versions.node) < 22)(
  "compiled code is kept in the user's own cache",
  async () => {
    const cache = scratch();
    await cli("--version", { env: { HISTORY_LAB_CACHE: cache } });
    expect(readdirSync(join(cache, "compiled"), { recursive: true }).length).toBeGreaterThan(2);
  },
);
