import { describe, expect, test } from "vitest";
import { listScenarios } from "../../src/node/load-scenario.ts";
import { scratch } from "../support/cli.ts";
import { command } from "../support/command.ts";
import { countWords, fakeOllama, isProbe } from "../support/fake-ollama.ts";

const linesOf = ({ stdout }) => stdout.trimEnd().split("\n");

test("with no model, the last 23 lines say what was forgotten, what it cost and what to type", async () => {
  const lines = linesOf(await command("ravi"));
  expect(lines.length).toBeLessThanOrEqual(30);
  // The shell's prompt takes the 24th.
  expect(lines.slice(-23).join(" ").replace(/ +/g, " ")).toMatch(
    /Turn none all last4 last4\+facts .*Total 273 767 554 624 .*recorded.* none not sent forgot .*ollama\.com.* Next: history-lab ui/,
  );
});

test.each(listScenarios(undefined, () => {}).map(([name]) => name))(
  "%s takes at most 40 lines, with its own modes or with all alone",
  async (name) => {
    expect(linesOf(await command(name)).length).toBeLessThanOrEqual(40);
    expect(linesOf(await command(`${name} --mode all`)).length).toBeLessThanOrEqual(40);
  },
);

test("a long run says that turns are left out, and --details and the CSV have them all", async () => {
  const { text, cwd } = await command("steady all none");
  expect(text).toMatch(/of 40 turns/);
  const details = await command("show --details", { cwd });
  expect(details.stdout.match(/^ +\d+ +\d+ +[\d,]+ +[\d,]+ +0 /gm)).toHaveLength(80);
  expect(linesOf(await command("show --format csv", { cwd }))).toHaveLength(81);
});

test("recorded replies are shown only where the same messages were sent", async () => {
  expect((await command("ravi all")).text).toContain("(smollm2, recorded)");
  expect((await command("ravi all --system Hush.")).text).not.toMatch(/recorded|remembered/);
});

test("a mode that the reference run lacks says why it has no reply", async () => {
  const { text } = await command("ravi none tokens150");
  expect(text).toContain("tokens150 not sent (no reply was recorded)");
  expect((await command("ravi tokens150")).text).not.toContain("recorded");
});

test("a scenario with no check shows each mode's last reply", async () => {
  const { url } = await fakeOllama();
  const cwd = scratch({ "s.yaml": "turns: [One, Two]" });
  const { text } = await command(`s.yaml none all --host ${url}`, { cwd });
  expect(text).toContain('none "Reply to 1." all "Reply to 3."');
});

test("one mode alone says which replies broke their expect", async () => {
  const cwd = scratch({ "s.yaml": "turns: [{user: One, expect: {maxWords: 2}}, Two]" });
  const { text } = await command(`s.yaml all --host ${(await fakeOllama()).url}`, { cwd });
  expect(text).toContain("broke its expect on turn 1.");
});

test("live, the closing words rest on the same replies, however much a mode's model wrote", async () => {
  const { url } = await fakeOllama({
    chat: ({ messages }) => ({
      content: "word ".repeat(messages[0].content.includes("Ravi") ? 90 : 9).trim(),
    }),
  });
  const { json, cwd } = await command(`ravi all last4+facts --host ${url} --format json`);
  const [all, windowed] = json.runs;
  expect(windowed.totalPromptTokens).toBeGreaterThan(all.totalPromptTokens);
  const share = Math.round((100 * windowed.predictedOnAllTokens) / all.totalPromptTokens);
  expect(share).toBeLessThan(100);
  expect((await command("show", { cwd })).text).toContain(
    `(${share}% of that cost, predicted on the same replies)`,
  );
});

test("repeats that differ are compared by their means, and not on one repeat's replies", async () => {
  const { url } = await fakeOllama({
    chat: (_, __, turn) => ({ content: "word ".repeat(turn).trim() }),
  });
  const { text } = await command(`ravi all none --repeat 3 --host ${url}`);
  const [, all, none] = /Total (\d+) (\d+)/.exec(text);
  expect(text).toContain(`none (${Math.round((100 * none) / all)}% of that cost)`);
  expect(text).toContain("in the first repeat");
});

test("live replies are never captioned as recorded", async () => {
  const { cwd } = await command("ravi all");
  await command(`ravi all --host ${(await fakeOllama()).url}`, { cwd });
  const { text } = await command("compare ravi", { cwd });
  expect([text.includes('"Reply to 10."'), text.includes("recorded")]).toEqual([true, false]);
});

test("the order in money is that of the costs shown, and one mode alone has its price", async () => {
  const { json } = await command("show reference/long --prices 3,0.3,15 --format json");
  const order = json.runs
    .toSorted((a, b) => a.cost.withCache - b.cost.withCache)
    .map(({ mode }) => mode);
  expect((await command("show reference/long --prices 3,0.3,15")).text).toContain(
    `the order is ${order.slice(0, -1).join(", ")} and ${order.at(-1)}.`,
  );
  expect((await command("ravi last4 --prices 1000,1000,0")).text).toContain("last4 0.554 0.554");
});

test("the checked turn is shown even if the first mode did not reach it", async () => {
  expect((await command("ravi all none --num-ctx 200")).text).toMatch(/Turn 5: .* none not sent/);
});

describe("never hidden behind --details", () => {
  test("a failed check", async () => {
    const { url } = await fakeOllama({
      chat: (body) =>
        isProbe(body) ? {} : { prompt_eval_count: countWords(body.messages.slice(-4)) },
    });
    const { text, code } = await command(`ravi all none --host ${url}`);
    expect([code, text]).toEqual([
      1,
      expect.stringMatching(/Check: failed.*no conclusion is drawn/),
    ]);
    expect(text).not.toContain("On all's replies");
  });

  test("an overflow", async () => {
    expect((await command("ravi --num-ctx 160")).text).toMatch(/overflowed at turn 4/);
  });

  test("a failed request", async () => {
    const { url } = await fakeOllama({
      chat(_, response, turn) {
        if (turn !== 3) return;
        response.writeHead(400).end('{"error":"out of cheese"}');
        return "handled";
      },
    });
    const { text, stderr } = await command(`ravi all --host ${url}`);
    expect(text + stderr).toContain("out of cheese");
  });
});
