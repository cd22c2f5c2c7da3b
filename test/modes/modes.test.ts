import fc from "fast-check";
import MiniSearch from "minisearch";
import { describe, expect, test, vi } from "vitest";
import { message, replyMessage, toolResult } from "../../src/core/message.ts";
import type { Message } from "../../src/core/message.ts";
import { toolCall } from "../../src/core/tools.ts";
import { buildMode } from "../../src/modes/build.ts";
import { parseMode } from "../../src/modes/names.ts";
import { REMEDIES, WINDOWS } from "../../src/modes/table.ts";
import { windowAtTurn } from "../../src/analysis/window-formula.ts";
import { agentChat, helpers, select, send, storing, texts } from "./support.ts";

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
  ["halve55", "S | u1 | a1 | u2 | a2 | u3 | a3 | u4"],
  ["halve54", "S | u3 | a3 | u4"],
  ["halve26", "S | u4"],
  ["best26", "S | u4"],
  ["best41", "S | u2 | a2 | u3 | a3 | u4"],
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

  test("ranks a question once for all modes, and again if the history differs", async () => {
    const search = vi.spyOn(MiniSearch.prototype, "search");
    const [owl, tea] = [
      ["an owl", "ok"],
      ["tea", "ok"],
    ];
    expect(await send("none+search", [...owl, ...tea], "Owls?")).toBe("S | an owl | ok | Owls?");
    expect(await send("none+quote1", [...owl, ...tea], "Owls?")).toContain("user: an owl");
    expect(search).toHaveBeenCalledTimes(1);
    expect(await send("none+search", [...tea, ...owl], "Owls?")).toBe("S | an owl | ok | Owls?");
    expect(search).toHaveBeenCalledTimes(2);
    search.mockRestore();
  });

  test("does not give one question the ranking of another that is nearly the same", async () => {
    const rooms = ["room 10", "ok", "room 110", "ok"];
    expect(await send("none+search", rooms, "10")).toBe("S | room 10 | ok | 10");
    expect(await send("none+search", rooms, "110")).toBe("S | room 110 | ok | 110");
  });

  test("adds nothing for a match on common words alone", async () => {
    expect(await send("none+search", history, "Is it a fox?")).toBe("S | Is it a fox?");
  });

  test.each([
    ["She was painting sunsets", "Who painted a sunset?"],
    ["Ravi’s bike", "ravi?"],
    ["私は東京に住んでいます", "東京はどこ"],
    ["新しいiPhoneを買った", "iphone?"],
    ["제 자전거는 파란색입니다", "자전거 색깔이 뭐였죠?"],
    ["우리 집은 부산에 있어요", "집 어디?"],
    ["我的自行车是蓝色的", "自行车什么颜色"],
    ["我养了一只猫", "猫叫什么"],
    ["จักรยานของฉันสีน้ำเงิน", "จักรยานอยู่ที่ไหน"],
  ])("finds %s for %s", async (said, asked) => {
    const others = ["오늘 날씨가 좋네요。", "今天天气很好。", "วันนี้อากาศดี", "tea"];
    expect(await send("none+search1", [said, "ok", ...others], asked)).toBe(
      `S | ${said} | ok | ${asked}`,
    );
  });

  test("ranks by words that many exchanges hold, however old the best one is", async () => {
    const many = Array.from({ length: 120 }, (_, at) => [at % 2 ? "red" : "panda", "ok"]).flat();
    expect(await send("none+search1", ["panda red", "ok", ...many], "red panda")).toBe(
      "S | panda red | ok | red panda",
    );
  });

  test("+quote puts the same hits above the question", async () => {
    expect(await send("pairs1+quote1", history, "Which red panda?")).toBe(
      'S | tea | ok | Earlier in this conversation:\n"""\nuser: red panda\nassistant: ok\n"""\n\nWhich red panda?',
    );
    expect(await send("none+quote1", history, "A fox?")).toBe("S | A fox?");
  });
});

describe("bestN", () => {
  const history = ["u1", "a1", "u2", "a2", "u3", "a3", "u4", "a4", "u5", "a5", "u6", "a6"];

  test("sends the newest exchange, then the match, then the match's neighbours", async () => {
    expect(await send("best27", history, "a1")).toBe("S | u6 | a6 | a1");
    expect(await send("best41", history, "a1")).toBe("S | u1 | a1 | u6 | a6 | a1");
    expect(await send("best55", history, "a1")).toBe("S | u1 | a1 | u2 | a2 | u6 | a6 | a1");
  });

  test("passes over an exchange that is too large", async () => {
    expect(await send("best41", history.with(11, "z".repeat(99)), "a1")).toBe(
      "S | u1 | a1 | u2 | a2 | a1",
    );
  });
});

test("halveN drops half at once, and the formula keeps step with it", async () => {
  const kept = { halve83: [], "halve97+first": [] };
  for (const [name, counts] of Object.entries(kept)) {
    for (let earlier = 0; earlier < 11; earlier++) {
      const history = Array(2 * earlier).fill("hi");
      counts.push(((await send(name, history)).split(" | ").length - 2) / 2);
      const sizes = { s: 6, u: 7, a: 7 };
      expect(windowAtTurn(parseMode(name), earlier + 1, sizes).replies).toBe(counts.at(-1));
    }
  }
  expect(kept).toEqual({
    halve83: [0, 1, 2, 3, 4, 5, 3, 4, 5, 3, 4],
    "halve97+first": [0, 1, 2, 3, 4, 5, 6, 4, 5, 6, 4],
  });
});

test.each([
  ["all+mask9", "S | u1 | call | r1 | a1 | u2 | call | r2 | call | r3"],
  ["all+mask2", "S | u1 | call | * | a1 | u2 | call | r2 | call | r3"],
  ["all+mask1", "S | u1 | call | * | a1 | u2 | call | * | call | r3"],
  ["none+mask0", "S | u2 | call | * | call | *"],
  ["last3", "S | a1 | u2 | call | r2 | call | r3"],
  ["last4", "S | call | r1 | a1 | u2 | call | r2 | call | r3"],
  ["user-only", "S | u1 | u2 | call | r2 | call | r3"],
])("with tools, %s sends %s", async (mode, expected) => {
  const sent = texts(await select(mode, agentChat()));
  expect(sent.replaceAll("[old result left out]", "*")).toBe(expected);
});

test("a budget counts a masked result at the note's size", async () => {
  const chat = agentChat("r".repeat(500));
  expect(texts(await select("tokens100", chat))).not.toContain("u1");
  expect(texts(await select("tokens100+mask2", chat))).toContain("u1");
});

test("+first passes over a greeting", async () => {
  const chat = storing(["u1", "a1", "u2", "a2"]);
  const exchanges = [[message("assistant", "Hello")], ...chat.exchanges];
  const sent = await select("none+first", { ...chat, exchanges, history: exchanges.flat() });
  expect(texts(sent)).toBe("S | u1 | a1 | u4");
});

test("a token window asks for each size once", async () => {
  const mode = buildMode(parseMode("tokens999")).make();
  const asked = [];
  const size = async ({ content }) => asked.push(content);
  const chat = storing(["u1", "a1"]);
  for (const next of ["u2", "u3"]) await mode({ ...chat, next: message("user", next) }, { size });
  expect(asked).toEqual(["S", "u2", "u1", "a1", "u3"]);
});

describe("names", () => {
  test("case, spaces and the order of remedies do not matter", () => {
    expect(parseMode("Last04 + first + FACTS").name).toBe("last4+facts+first");
    expect(parseMode("all+mask+quote2").name).toBe("all+quote2+mask2");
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
  let ids = 0;
  /** A reply that makes one call or several, and their results. */
  const step = fc.array(words, { minLength: 1, maxLength: 3 }).map((results) => {
    const calls = results.map(() => toolCall(`call${ids++}`, "look", "{}"));
    return [replyMessage("", calls), ...calls.map(({ id }, at) => toolResult(id, results[at]))];
  });
  const steps = fc.oneof(
    fc.constant([]),
    fc.array(step, { maxLength: 2 }).map((some) => some.flat()),
  );
  const said = (role) => words.map((text) => message(role, text));
  const before = fc.array(said("user"), { maxLength: 1 });
  const exchange = fc
    .tuple(before, said("user"), steps, said("assistant"))
    .map((all) => all.flat());
  const conversations = fc
    .record({
      system: fc.constantFrom("", "Be brief."),
      facts: fc.constant("A fact."),
      exchanges: fc.array(exchange, { maxLength: 12 }),
      before,
      next: said("user"),
      steps,
    })
    .map((chat) => ({ ...chat, history: chat.exchanges.flat() }));
  const remedies = (...names: string[]) => fc.subarray(names).map((chosen) => chosen.join(""));
  const anyRemedies = remedies(...REMEDIES.map(({ name }) => `+${name}`));
  const seeded = { seed: 3940, numRuns: 100 };
  // An absent system message still costs the template's 5.
  const cost = (sent: Message[]) =>
    sent.reduce((sum, { content }) => sum + 5 + content.length, sent[0].role === "system" ? 0 : 5);

  test.each(WINDOWS)(
    "$name sends the system message first, this turn last, the rest once and in order, and each call with its result",
    async ({ name, parameter, needs }) => {
      const sizes = fc.integer({ min: 1, max: needs === "sizes" ? 600 : 9 });
      await fc.assert(
        fc.asyncProperty(conversations, sizes, anyRemedies, async (chat, n, remedy) => {
          const { system, history, next } = chat;
          const stored = [...history, ...chat.before, next, ...chat.steps];
          const unchanged = JSON.stringify(chat);
          const sent = await select(name + (parameter ? n : "") + remedy, chat);
          if (system) expect(sent[0].content).toMatch(/^Be brief\./);

          const placeOf = (one: Message) => {
            if (one.role === "tool" && remedy.includes("mask"))
              return stored.findIndex(({ tool_call_id }) => tool_call_id === one.tool_call_id);
            const isQuoted =
              one.content.startsWith("Earlier") && one.content.endsWith(next.content);
            return stored.indexOf(isQuoted ? next : one);
          };
          const places = sent.slice(sent[0].role === "system" ? 1 : 0).map(placeOf);
          expect(places.every((at, index) => at > (places[index - 1] ?? -1))).toBe(true);
          expect(places.filter((at) => at >= history.length)).toHaveLength(
            stored.length - history.length,
          );
          const answered = sent.flatMap(({ tool_call_id }) => tool_call_id ?? []);
          expect(sent.flatMap(({ tool_calls = [] }) => tool_calls.map(({ id }) => id))).toEqual(
            answered,
          );
          expect(JSON.stringify(chat)).toBe(unchanged);
        }),
        seeded,
      );
    },
  );

  test.each(WINDOWS.filter(({ needs }) => needs === "sizes"))(
    "$name exceeds its budget only with what must be sent, and drops nothing while all of it fits",
    async ({ name }) => {
      const added = remedies("+facts", "+first", "+mask1");
      const budgets = fc.integer({ min: 1, max: 900 });
      await fc.assert(
        fc.asyncProperty(conversations, budgets, added, async (chat, n, remedy) => {
          const sent = await select(name + n + remedy, chat);
          const [bare, whole] = [
            await select(`none${remedy}`, chat),
            await select(`all${remedy}`, chat),
          ];
          expect(cost(sent)).toBeLessThanOrEqual(Math.max(n, cost(bare)));
          if (cost(whole) <= n) expect(sent).toEqual(whole);
        }),
        seeded,
      );
    },
  );

  test("halveN never brings back what it has dropped, in a turn's steps either", async () => {
    await fc.assert(
      fc.asyncProperty(conversations, fc.integer({ min: 1, max: 400 }), async (chat, n) => {
        let dropped = 0;
        for (const [at, open] of chat.exchanges.entries()) {
          const exchanges = chat.exchanges.slice(0, at);
          const history = exchanges.flat();
          const asked = open.findLastIndex(({ role }) => role === "user");
          const turn = { exchanges, history, before: open.slice(0, asked), next: open[asked] };
          for (const [end, { role }] of open.entries()) {
            if (role !== "assistant") continue;
            const steps = open.slice(asked + 1, end);
            const sent = await select(`halve${n}`, { ...chat, ...turn, steps });
            const now = history.filter((one) => !sent.includes(one)).length;
            expect(now).toBeGreaterThanOrEqual(dropped);
            dropped = now;
          }
        }
      }),
      { ...seeded, numRuns: 40 },
    );
  });

  test.each(["none+search", "pairs1+quote1+mask1", "best150+mask2"])(
    "%s sends the same whatever it was asked before, even when the history was cut short",
    async (name) => {
      const lengths = fc.array(fc.nat(12), { maxLength: 4 });
      await fc.assert(
        fc.asyncProperty(conversations, lengths, async (chat, some) => {
          const used = buildMode(parseMode(name)).make();
          for (const length of some) {
            const exchanges = chat.exchanges.slice(0, length);
            const earlier = { ...chat, exchanges, history: exchanges.flat() };
            expect(await used(earlier, helpers)).toEqual(await select(name, earlier));
          }
        }),
        { ...seeded, numRuns: 30 },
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
          const sent = await select(`tokens${n}${remedy}`, conversation);
          const windows = await Promise.all(
            Array.from({ length: 13 }, (_, pairs) =>
              select(`pairs${pairs}${remedy}`, conversation),
            ),
          );
          expect(sent).toEqual(windows.findLast((window) => cost(window) <= n) ?? windows[0]);
        },
      ),
      seeded,
    );
  });
});
