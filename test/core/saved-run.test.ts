import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Numbering } from "../../src/core/run/numbering.ts";
import { parseRun as parseLines } from "../../src/core/run/parse.ts";
import { LineReader, LineWriter } from "../../src/core/run/texts.ts";
import { readRun, runScenario } from "../../src/index.ts";
import { cli, scratch } from "../support/cli.ts";
import { command } from "../support/command.ts";
import { fakeOllama } from "../support/fake-ollama.ts";
import { play } from "../support/play.ts";

const VERSION_1 = join(import.meta.dirname, "..", "fixtures", "v1", "summary.jsonl");
const parseRun = (source: string, file: string) => parseLines(source.split("\n"), file);

test("a newer format version is refused by name", () => {
  expect(() => parseRun('{"formatVersion":3}\n', "r.jsonl")).toThrow(
    /r.jsonl has format version 3.*Update/,
  );
});

test("a run cut off anywhere keeps every whole turn", async () => {
  const source = readFileSync((await play("ravi")).file, "utf8");
  fc.assert(
    fc.property(
      fc.integer({ min: source.indexOf('{"type":"turn"'), max: source.length - 2 }),
      (length) => {
        const cut = source.slice(0, length);
        const whole = source.slice(0, length + 1).match(/^\{"type":"turn".*\n/gm) ?? [];
        const run = parseRun(cut, "r.jsonl");
        expect([run.status, run.plays.flatMap(({ turns }) => turns).length]).toEqual([
          "unfinished",
          whole.length,
        ]);
      },
    ),
    { seed: 3940 },
  );
});

test("damage in the middle is named by its line", () => {
  const lines = readFileSync(VERSION_1, "utf8").split("\n");
  expect(() => parseRun(lines.with(3, "junk").join("\n"), "r.jsonl")).toThrow(
    "r.jsonl:4: this line is damaged",
  );
  expect(() => parseRun(lines.toSpliced(3, 1).join("\n"), "r.jsonl")).toThrow(
    "r.jsonl:4: this line is damaged",
  );
});

test("any lists of messages survive being saved as ranges", () => {
  const madeUp = fc.constantFrom("a", "b", "c").map((content) => ({ role: "user", content }));
  const requests = fc.array(fc.array(fc.oneof(fc.nat(8), madeUp)));
  fc.assert(
    fc.property(requests, (sent) => {
      const numbering = new Numbering();
      const packed = sent.map((sources) => {
        const request = numbering.pack(sources);
        numbering.add(request.fresh);
        return request;
      });
      expect(packed.map((request) => numbering.unpack(request))).toEqual(sent);
    }),
    { seed: 3940 },
  );
});

test("any entries survive having their texts stored once", () => {
  const text = fc.constantFrom("short", "long ".repeat(9), "wide ".repeat(9));
  const entry = fc.dictionary(
    fc.constantFrom("a", "2", "1", "b"),
    fc.oneof(text, fc.array(text), fc.nat()),
  );
  fc.assert(
    fc.property(fc.array(entry), (entries) => {
      const [writer, reader] = [new LineWriter(), new LineReader()];
      const lines = entries.map((written) => writer.write(written));
      expect(lines.map((line) => reader.read(line))).toEqual(entries);
      expect(lines.join("").split("long ".repeat(9)).length).toBeLessThanOrEqual(2);
    }),
    { seed: 3940 },
  );
});

test("a long system text is stored once, however many modes and repeats send it", async () => {
  const system = "A rule. ".repeat(12_000);
  const modes = Array.from({ length: 21 }, (_, n) => `pairs${n}`);
  const { file } = await play({ system, turns: ["Hi"] }, { modes, repeat: 100, numCtx: 99_999 });
  expect(statSync(file).size).toBeLessThan(1_000_000);
  expect(readRun(file).runs).toHaveLength(2100);
});

test("a file grows with the turns, not with their square", async () => {
  const shortenReplies = ({ exchanges, next }) => [
    ...exchanges.flatMap(([said]) => [said, { role: "assistant", content: `On ${said.content}` }]),
    next,
  ];
  const bytes = async (turns: number) => {
    const results = scratch({
      "s.txt": Array.from({ length: turns }, (_, n) => `Line ${1000 + n}`).join("\n"),
    });
    const options = {
      provider: "scripted" as const,
      modes: ["all", "user-only", shortenReplies],
      numCtx: 99_999,
      results,
    };
    return statSync((await runScenario(join(results, "s.txt"), options)).file).size;
  };
  expect((await bytes(400)) / (await bytes(40))).toBeLessThan(10.5);
});

test("runs at once get files of their own, with names that Windows accepts", async () => {
  const cwd = scratch();
  const { url } = await fakeOllama({ models: [{ name: "hf.co/a/b:Q4", digest: "d" }] });
  await Promise.all([1, 2, 3, 4].map(() => cli(`ada --model hf.co/a/b:Q4 --host ${url}`, { cwd })));
  const names = readdirSync(join(cwd, "results")).filter((name) => name.endsWith(".jsonl"));
  expect(names).toEqual(Array(4).fill(expect.stringMatching(/^[\w.-]+$/)));
  expect(names.map((name) => readRun(join(cwd, "results", name)).status)).toEqual(
    Array(4).fill("complete"),
  );
});

test("list skips a file that is not a run, and says so", async () => {
  const cwd = scratch({
    "results/junk.jsonl": "hello",
    "results/good.jsonl": readFileSync(VERSION_1),
  });
  const { json, stderr, code } = await command("list --format json", { cwd });
  expect([json.runs.map(({ id }) => id), code]).toEqual([["good"], 0]);
  expect(stderr).toContain("junk.jsonl is not a saved run");
});
