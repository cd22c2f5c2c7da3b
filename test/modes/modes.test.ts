import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { message } from "../../src/core/message.ts";
import type { Message } from "../../src/core/message.ts";
import { buildMode } from "../../src/modes/build.ts";
import { parseMode } from "../../src/modes/names.ts";

const helpers = {
  size: async ({ content }: Message) => 5 + content.length,
  summarize: async (dropped: Message[]) => dropped.map(({ content }) => content).join(","),
};
function storing(texts: string[]) {
  const history = texts.map((text, at) => message(at % 2 ? "assistant" : "user", text));
  const exchanges = history.flatMap((said, at) => (at % 2 ? [] : [[said, history[at + 1]]]));
  return { history, exchanges };
}

async function send(
  mode: string,
  history = ["u1", "a1", "u2", "a2", "u3", "a3"],
  next = "u4",
  system = "S",
) {
  const conversation = {
    system,
    facts: "F",
    ...storing(history),
    next: message("user", next),
  };
  const sent = await buildMode(parseMode(mode)).make()(conversation, helpers);
  return sent.map(({ content }) => content).join(" | ");
}

test.each([
  ["none", "S | u4"],
  ["all", "S | u1 | a1 | u2 | a2 | u3 | a3 | u4"],
  ["last1", "S | u4"],
  ["last4", "S | a2 | u3 | a3 | u4"],
  ["last99", "S | u1 | a1 | u2 | a2 | u3 | a3 | u4"],
  ["pairs0", "S | u4"],
  ["pairs2", "S | u2 | a2 | u3 | a3 | u4"],
  ["user-only", "S | u1 | u2 | u3 | u4"],
  ["blocks2", "S | u1 | a1 | u2 | a2 | u3 | a3 | u4"],
  ["blocks1", "S | u3 | a3 | u4"],
  // The system message is 6, and each of the others 7.
  ["tokens26", "S | u4"],
  ["tokens27", "S | u3 | a3 | u4"],
  ["tokens27+facts", "S F | u4"],
  ["tokens41+first", "S | u1 | a1 | u3 | a3 | u4"],
  ["tokens55+first", "S | u1 | a1 | u2 | a2 | u3 | a3 | u4"],
  ["pairs1+first", "S | u1 | a1 | u3 | a3 | u4"],
  ["pairs1+facts+summary", "S F Summary of the earlier conversation: u1,a1,u2,a2 | u3 | a3 | u4"],
  ["pairs3+summary", "S | u1 | a1 | u2 | a2 | u3 | a3 | u4"],
])("%s sends %s", async (mode, expected) => {
  expect(await send(mode)).toBe(expected);
});

test("with no system text there is no system message, until a remedy needs one", async () => {
  expect(await send("none", [], "u1", "")).toBe("u1");
  expect(await send("none+facts", [], "u1", "")).toBe("F | u1");
});

describe("+search", () => {
  const history = [
    "red kite",
    "ok",
    "blue whale",
    "ok",
    "a red panda bear",
    "ok",
    "red panda",
    "ok",
    "tea",
    "ok",
  ];

  test("adds the two best matches, in their own order", async () => {
    expect(await send("pairs1+search", history, "Which red panda?")).toBe(
      "S | a red panda bear | ok | red panda | ok | tea | ok | Which red panda?",
    );
  });

  test("adds as many as its N says", async () => {
    expect(await send("none+search1", history, "Which red panda?")).toBe(
      "S | red panda | ok | Which red panda?",
    );
    expect(parseMode("none+search2").name).toBe("none+search");
  });

  test("adds nothing for a match on common words alone", async () => {
    expect(await send("none+search", history, "Is it a fox?")).toBe("S | Is it a fox?");
  });

  test("finds words in text without spaces", async () => {
    expect(
      await send("none+search", ["私は東京に住んでいます", "ok", "tea", "ok"], "東京はどこ"),
    ).toContain("住んで");
  });
});

describe("names", () => {
  test("case, spaces and the order of remedies do not matter", () => {
    expect(parseMode("Last04 + first + FACTS").name).toBe("last4+facts+first");
  });

  test.each([
    ["last0", "at least 1"],
    ["blocks0", "at least 1"],
    ["lats4", 'Did you mean "last4"'],
    ["last", 'Did you mean "last4"'],
    ["all3", "is not a mode"],
    ["last4+fact", 'Did you mean "facts"'],
    ["all+constructor", "is not a remedy"],
  ])("%s is refused", (name, reason) => {
    expect(() => parseMode(name)).toThrow(reason);
  });
});

describe("every mode, on any history", () => {
  const words = fc
    .array(fc.constantFrom("red", "fox", "sea", "ok"), { minLength: 1, maxLength: 6 })
    .map((w) => w.join(" "));
  const conversations = fc
    .record({
      system: fc.constantFrom("", "Be brief."),
      facts: fc.constant("A fact."),
      texts: fc.array(fc.tuple(words, words), { maxLength: 12 }),
      next: words.map((text) => message("user", text)),
    })
    .map(({ texts, ...rest }) => ({ ...rest, ...storing(texts.flat()) }));
  const remedies = (...names: string[]) => fc.subarray(names).map((chosen) => chosen.join(""));
  const seeded = { seed: 3940, numRuns: 300 };

  test.each(["none", "all", "user-only", "lastN", "pairsN", "blocksN", "tokensN"])(
    "%s sends the system message first, the new one last, and the rest once and in order",
    async (window) => {
      const sizes = fc.integer({ min: 1, max: window === "tokensN" ? 300 : 9 });
      const added = remedies("+facts", "+first", "+summary", "+search");
      await fc.assert(
        fc.asyncProperty(conversations, sizes, added, async (conversation, n, remedy) => {
          const { system, history, next } = conversation;
          const before = [...history];
          const sent = await buildMode(parseMode(window.replace("N", `${n}`) + remedy)).make()(
            conversation,
            helpers,
          );
          if (system)
            expect(sent[0]).toEqual({
              role: "system",
              content: expect.stringMatching(/^Be brief\./),
            });
          expect(sent.at(-1)).toBe(next);
          const positions = sent
            .slice(sent[0].role === "system" ? 1 : 0, -1)
            .map((item) => history.indexOf(item));
          expect(positions.every((at, index) => at > (positions[index - 1] ?? -1))).toBe(true);
          expect(history).toEqual(before);
        }),
        seeded,
      );
    },
  );

  test("tokensN fills its budget, and exceeds it only with what must be sent", async () => {
    await fc.assert(
      fc.asyncProperty(
        conversations,
        fc.integer({ min: 1, max: 300 }),
        remedies("+facts", "+first"),
        async (conversation, n, remedy) => {
          const select = (name: string) =>
            buildMode(parseMode(name + remedy)).make()(conversation, helpers);
          // An absent system message still costs the template's 5.
          const cost = (sent: Message[]) =>
            sent.reduce(
              (sum, { content }) => sum + 5 + content.length,
              sent[0].role === "system" ? 0 : 5,
            );
          const sent = await select(`tokens${n}`);
          const windows = await Promise.all(
            Array.from({ length: 13 }, (_, pairs) => select(`pairs${pairs}`)),
          );
          expect(sent).toEqual(windows.findLast((window) => cost(window) <= n) ?? windows[0]);
        },
      ),
      seeded,
    );
  });
});
