import { expect, test } from "vitest";
import { expectTexts, openPage, pageOf, textsOf } from "../support/browser.ts";
import { fakeOllama } from "../support/fake-ollama.ts";

/** The texts that run off their chart, or over another text. */
function misplacedTexts(page) {
  return page.$$eval("svg[role=img]", (charts) =>
    charts.flatMap((chart) => {
      const frame = chart.getBoundingClientRect();
      const texts = [...chart.querySelectorAll("text")].map((text) => [
        text.textContent,
        text.getBoundingClientRect(),
      ]);
      const overlap = (a, b) =>
        Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
        Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > a.height / 4;
      const isOut = (box) =>
        box.left < frame.left - 1 ||
        box.right > frame.right + 1 ||
        box.top + box.height / 4 < frame.top;
      return texts
        .filter(
          ([, box]) =>
            isOut(box) || texts.some(([, other]) => other !== box && overlap(box, other)),
        )
        .map(([words]) => `${words} in ${chart.ariaLabel.slice(0, 40)}`);
    }),
  );
}

const EIGHT = "none all last4 pairs3 pairs2 blocks3 user-only pairs3+first";

test.each([390, 1280, 1920])(
  "at %i pixels, eight modes each have a colour and a name in the clear",
  async (width) => {
    const { page } = await openPage(await pageOf(`long ${EIGHT} --provider scripted`), {
      width,
      height: width < 1000 ? 800 : (width * 9) / 16,
    });
    expect(await textsOf(page, ".plot text")).toEqual(expect.arrayContaining(EIGHT.split(" ")));
    const colours = await page.$$eval(".plot [data-mark=line] path", (lines) =>
      lines.map((line) => getComputedStyle(line).stroke),
    );
    // The formula has a ninth.
    expect(new Set(colours).size).toBe(9);
    expect(await misplacedTexts(page)).toEqual([]);
  },
);

test("a mode that all dwarfs can fill the chart", async () => {
  const { page } = await openPage(await pageOf("long all none --provider scripted"));
  const rise = () =>
    page.$eval('.plot [stroke-width="3"] path', (line) => line.getBoundingClientRect().height);
  expect(await rise()).toBeLessThan(25);
  await page.click(".chart [type=checkbox]");
  await expect.poll(rise).toBeGreaterThan(200);
});

test("each count has a point, at a height in proportion to it", async () => {
  const { page } = await openPage(await pageOf("ravi all --provider scripted"));
  const heights = await page.$eval("#modes [data-mark=dot]", (dots) =>
    [...dots.querySelectorAll("path, circle")].map((dot) => dot.getBoundingClientRect().y),
  );
  const counts = heights.map((y) =>
    Math.round(55 + ((246 - 55) * (heights[0] - y)) / (heights[0] - heights[4])),
  );
  expect(counts).toEqual([55, 104, 159, 203, 246]);
});

test("with --repeat, the chart shows the means that the table does", async () => {
  const { url } = await fakeOllama({
    chat: (_, __, turn) => ({ content: "word ".repeat(turn).trim() }),
  });
  const { page } = await openPage(await pageOf(`cs3940 all --repeat 3 --host ${url}`));
  const [total] = await textsOf(page, ".mode .cost b");
  expect(await page.$eval(".plot svg", (chart) => chart.ariaLabel)).toContain(
    `all ends at ${total}`,
  );
  await expectTexts(page, ".plot text").toContainEqual(
    expect.stringContaining("mean of the repeats"),
  );
  // The first repeat has the shortest reply.
  expect(Number((await textsOf(page, ".bill b"))[1])).toBe(Number(total) - 2);
});

test("the grid has the system message, the sessions and the count of each turn", async () => {
  const ravi = await openPage(await pageOf("ravi last4 --provider scripted"));
  const grid = '#modes svg[aria-label^="Which messages"]';
  expect(await textsOf(ravi.page, `${grid} text`)).toContain("sys");
  expect(await textsOf(ravi.page, `${grid} [data-mark=text] text`)).toEqual([
    "2",
    "4",
    "5",
    "5",
    "5",
    "Sent",
  ]);
  expect(await ravi.page.$$(`${grid} rect[fill^="var(--mode"]`)).toHaveLength(21);

  const { page } = await openPage(await pageOf("sessions all --provider scripted"));
  expect(await textsOf(page, `${grid} text`)).toEqual(
    expect.arrayContaining(["alice 1", "bob 2", "alice 3"]),
  );
});

test("runs of one turn get no warning sign, and no second turn", async () => {
  const runs = ["pirate", "child", "brief"].map((voice) => `reference/persona-${voice}`);
  const { page, events } = await openPage(await pageOf(["compare", ...runs]));
  expect(await textsOf(page, '.plot [data-mark="x-axis tick label"] text')).toEqual(["1"]);
  expect((await textsOf(page, "svg text")).join()).not.toContain("⚠");
  expect(events).toEqual([]);
});
