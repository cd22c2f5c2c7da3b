import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import type { RunOptions } from "../../src/index.ts";
import { readRun } from "../../src/node/runs/read.ts";
import { column, scratch } from "../support/cli.ts";
import { command } from "../support/command.ts";
import { countWords, fakeOllama, isProbe } from "../support/fake-ollama.ts";
import type { Fault } from "../support/fake-ollama.ts";
import { play, reportText, savedIn } from "../support/play.ts";

async function against(fault: Fault, args = "ravi all", cwd = scratch()) {
  const server = await fakeOllama(fault);
  return { server, ...(await command(`${args} --host ${server.url} --format json`, { cwd })) };
}

/** For a test that needs neither the exit code nor stderr. */
async function played(fault: Fault, options: RunOptions = {}) {
  const server = await fakeOllama(fault);
  return { ...(await play("ravi", { modes: ["all"], host: server.url, ...options })), server };
}

describe("the check can fail", () => {
  test("a server that drops messages below num_ctx", async () => {
    const { json, code, stderr } = await against({
      chat: ({ messages }) => ({
        prompt_eval_count: countWords(
          messages.length > 6 ? [messages[0], ...messages.slice(-3)] : messages,
        ),
      }),
    });
    expect(column(json.runs[0], "check")).toEqual(["exact", "exact", "exact", "failed", "failed"]);
    expect(stderr).toMatch(/turns 4 and 5.*dropped messages/);
    expect(code).toBe(1);
  });

  test("a server that gives no count", async () => {
    const { json, code, stderr, cwd } = await against({
      chat: () => ({ prompt_eval_count: undefined }),
    });
    expect(json.runs[0]).toMatchObject({
      check: "failed",
      totalPromptTokens: null,
      textbookTokens: null,
    });
    expect(column(json.runs[0], "promptTokens")).toEqual([null, null, null, null, null]);
    expect(stderr).toContain("gave no count");
    expect(code).toBe(1);
    expect((await command("show", { cwd })).code).toBe(0);
    expect(reportText(savedIn(cwd))).toContain("Total 30 incomplete");
  });

  test("a server that counts only the uncached part", async () => {
    let cached = [];
    const { json, code, stderr } = await against({
      chat({ messages }) {
        const shared = messages.findIndex(
          (item, at) => JSON.stringify(item) !== JSON.stringify(cached[at]),
        );
        cached = messages;
        return { prompt_eval_count: countWords(shared < 0 ? [] : messages.slice(shared)) };
      },
    });
    expect(json.runs[0]).toMatchObject({ check: "failed", totalPromptTokens: null });
    expect(stderr).toMatch(/0\.0\.1-fake.*cached tokens out/);
    expect(code).toBe(1);
  });

  test("a server that gives every request the same count", async () => {
    const { json, code } = await against({ chat: () => ({ prompt_eval_count: 50 }) });
    expect([json.runs[0].check, code]).toEqual(["failed", 1]);
  });

  test("a server that fails every probe, which leaves the run to be resumed", async () => {
    const { stderr, code, cwd } = await against({
      chat: (body, response) =>
        isProbe(body)
          ? (response.writeHead(500, { "x-should-retry": "false" }).end("{}"), "handled")
          : {},
    });
    expect([stderr, code]).toEqual([expect.stringContaining("HTTP 500"), 1]);
    const { json, server } = await against({}, "ravi --resume", cwd);
    expect([json.runs[0].check, server.turns()]).toEqual(["exact", []]);
  });

  test("but not on a damaged size cache, which is measured again", async () => {
    const { cwd, server } = await against({});
    const again = await against({}, "ravi all", cwd);
    expect(server.chats.some(isProbe)).toBe(true);
    expect(again.server.chats.some(isProbe)).toBe(false);

    const [name] = readdirSync(join(cwd, "results", ".sizes"));
    const file = join(cwd, "results", ".sizes", name);
    writeFileSync(
      file,
      `\0junk\n${readFileSync(file, "utf8").replace(/ (\d+);/g, " $10;")}half a li`,
    );
    const damaged = await against({}, "ravi all", cwd);
    expect([damaged.json.runs[0].check, damaged.code]).toEqual(["exact", 0]);
  });

  test("nor on a server that refuses a probe that opens on a reply", async () => {
    const { runs, file } = await played({
      chat({ messages }, response) {
        if (messages[0].role !== "assistant") return;
        response.writeHead(400).end('{"error":"roles must alternate"}');
        return "handled";
      },
    });
    expect(runs[0].check).toBe("exact");
    expect(reportText(file)).toContain("as equal");
  });
});

describe("a reply's size", () => {
  // The reply on turn N has N + 1 words, so its size is N + 5. It is resent from the next turn on.
  const content = (turn) => `Reply${" more".repeat(turn)}`;
  async function withCounts(evalCount, more = () => ({})) {
    const { runs, server, file } = await played({
      chat: (body, _response, turn) => ({
        ...(turn && { content: content(turn), eval_count: evalCount(turn) }),
        ...more(body, turn),
      }),
    });
    const sizes = [1, 2, 3, 4].map((turn) => readRun(file).sizes.assistant.get(content(turn)));
    const probes = server.chats.filter(isProbe).flatMap(({ messages }) => messages);
    const probed = [1, 2, 3, 4].filter((turn) =>
      probes.some((one) => one.content === content(turn)),
    );
    return { check: runs[0].check, sizes, probed };
  }

  test.each([
    ["counts the end token", (turn) => turn + 2, []],
    ["does not count it", (turn) => turn + 1, [1]],
    ["is wrong about one reply", (turn) => (turn === 4 ? 7 : turn + 2), [4]],
    ["gives every reply the same count", () => 20, [1, 2, 3, 4]],
    ["errs up and down by turns", (turn) => turn + (turn % 2 ? 3 : 1), [1, 2, 3, 4]],
    ["gives no count", () => undefined, [1, 2, 3, 4]],
  ])("is right on a server that %s", async (_, evalCount, probed) => {
    expect(await withCounts(evalCount)).toEqual({ check: "exact", sizes: [6, 7, 8, 9], probed });
  });

  test("takes no end token off a reply that was cut", async () => {
    const { probed } = await withCounts(
      (turn) => turn + (turn === 2 ? 1 : 2),
      (_body, turn) => (turn === 2 ? { done_reason: "length" } : {}),
    );
    expect(probed).toEqual([]);
  });

  test("does not hide a server that drops messages", async () => {
    const dropping = ({ messages }) =>
      messages.length > 6 ? { prompt_eval_count: countWords(messages.toSpliced(1, 2)) } : {};
    expect(await withCounts((turn) => turn + 2, dropping)).toEqual({
      check: "failed",
      sizes: [6, 7, 8, 9],
      probed: [1, 2, 3, 4],
    });
  });
});

describe("recall", () => {
  test.each([
    ["all", "Ravi of Hyderabad", "remembered"],
    ["all", "Ravi", "missed"],
    ["none", "Ravi of Hyderabad", "guessed"],
    ["none", "gravity", "forgot"],
    ["all", "Ravi, Hyderabad?</think>I do not know.", "missed"],
    ["all", "<think>Ravi, Hyderabad?</think>I do not know.", "missed"],
    ["all", "<think>Ravi, Hyderabad?", "no-reply"],
    ["all", " ", "no-reply"],
  ])("under %s, %j is %s", async (mode, content, recall) => {
    const { json, code } = await against(
      { chat: (_body, _response, turn) => (turn === 5 ? { content } : {}) },
      `ravi ${mode}`,
    );
    expect([json.runs[0].turns[4].recall, code]).toEqual([recall, recall === "no-reply" ? 1 : 0]);
  });

  test("only the final answer is resent, and a cut reply is marked", async () => {
    const { server, file } = await played({
      chat: () => ({ content: "Hmm.</think>\nFine.", done_reason: "length" }),
    });
    expect(server.turns().at(-1).messages[2].content).toBe("Fine.");
    expect(reportText(file)).toContain("Fine. [cut by the reply limit]");
  });

  test("a fact that nobody said, or that the question gives away, is named", async () => {
    const cwd = scratch({
      "s.yaml": "turns:\n- user: Who?\n  recall: Zed\n- user: Am I Ravi?\n  recall: Ravi",
    });
    const { json, code } = await against({}, "s.yaml all", cwd);
    expect([json.runs[0].turns[0].recall, code]).toEqual(["never-said", 0]);
    expect(reportText(savedIn(cwd))).toContain("this check proves nothing");
  });

  test("a broken expect is a finding", async () => {
    const { json, code } = await against(
      { chat: () => ({ content: "Alice and Bob" }) },
      "sessions all",
    );
    expect([column(json.runs[0], "expectMet"), code]).toEqual([[null, false, false], 0]);
  });

  test.each([404, 500])(
    "HTTP %i is no-reply, never a met excludes, and keeps the turn before",
    async (status) => {
      const { json, code } = await against(
        {
          chat: (_body, response, turn) =>
            turn === 2
              ? (response.writeHead(status, { "x-should-retry": "false" }).end('{"error":"no"}'),
                "handled")
              : {},
        },
        "sessions all",
      );
      expect(json.runs[0].turns).toMatchObject([
        { reply: "Reply to 1." },
        { recall: "no-reply", expectMet: null, promptTokens: null },
      ]);
      expect([json.status, json.runs[0].totalPromptTokens, code]).toEqual(["failed", null, 1]);
    },
  );

  test("--repeat asks afresh, and gives k of N with the range", async () => {
    const { server, runs, file } = await played(
      { chat: (_body, _response, turn) => ({ content: turn <= 10 ? "Ravi Hyderabad" : "No." }) },
      { repeat: 3 },
    );
    expect(server.turns()).toHaveLength(15);
    const [most, , least] = runs.map((run) => run.totalPromptTokens);
    // Ten replies are resent, each a word shorter.
    expect(most - least).toBe(10);
    expect(reportText(file)).toMatch(new RegExp(`${least}–${most} .* 3 of 3 2 of 3`));
  });
});

describe("+summary", () => {
  const isSummary = ({ messages }) => /Summarize/.test(messages[0].content);

  test("makes one call for each turn that drops something, and counts it apart", async () => {
    let calls = 0;
    const { runs, server } = await played(
      {
        chat: (body) =>
          isSummary(body) ? { content: `Notes ${++calls}.`, prompt_eval_count: 100 } : {},
      },
      { modes: ["pairs1+summary"] },
    );
    expect(column(runs[0], "summaryTokens")).toEqual([0, 0, 100, 100, 100]);
    expect(runs[0]).toMatchObject({ summaryTokens: 300, check: "exact" });
    const last = server.chats.findLast(isSummary).messages[0].content;
    expect(last).toContain("Notes 2.");
    expect(last).not.toContain("Ravi");
    expect(server.turns().at(-1).messages[0].content).toMatch(/Notes 3\.$/);
  });

  test("a call that fails fails the turn, and its error is never sent", async () => {
    const { json, code, server } = await against(
      {
        chat: (body, response) =>
          isSummary(body)
            ? (response.writeHead(500, { "x-should-retry": "false" }).end('{"error":"boom"}'),
              "handled")
            : {},
      },
      "ravi pairs1+summary",
    );
    expect([column(json.runs[0], "recall"), code]).toEqual([[null, null, "no-reply"], 1]);
    expect(JSON.stringify(server.chats)).not.toContain("boom");
  });
});

test("a server that ignores the reply limit is cut off", async () => {
  const { stderr, code } = await against({
    chat(_body, response) {
      const writing = setInterval(
        () => response.write('{"message":{"content":"on "}}\n'.repeat(50)),
        1,
      );
      response.on("close", () => clearInterval(writing));
      return "handled";
    },
  });
  expect([stderr, code]).toEqual([expect.stringContaining("far past the reply limit"), 1]);
});

test("a model that cannot be had does not stop the next one", async () => {
  const { json, code, stderr } = await against({}, "ada all --model absent --model llama3.2:1b");
  expect([json.runs.map(({ model }) => model), code]).toEqual([["llama3.2:1b"], 1]);
  expect(stderr).toContain('no model "absent"');
});
