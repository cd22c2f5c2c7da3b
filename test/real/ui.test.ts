import { expect, inject, test } from "vitest";
import { SMOLLM } from "../../tools/servers/smollm.ts";
import { blankPage, control, expectTexts, textsOf } from "../support/browser.ts";
import { cli, scratch } from "../support/cli.ts";
import { startUi } from "../support/ui.ts";

async function openUi(cwd: string) {
  const { url } = await startUi(`--host ${inject("ollamaUrl")} --model ${SMOLLM} --max-reply 40`, {
    cwd,
  });
  const { page } = await blankPage();
  page.setDefaultTimeout(300_000);
  await page.goto(url);
  return page;
}

test("a name typed into the chat is forgotten under pairs1, and sent again under all", async () => {
  const cwd = scratch();
  const page = await openUi(cwd);
  await page.locator("button::-p-text(New chat)").click();
  const say = async (text: string, turn: number) => {
    await page.locator(control("Your message")).fill(text);
    await page.keyboard.press("Enter");
    await page.waitForSelector(`.talk:has([aria-label=Turn][max="${turn}"]) .main:enabled`);
    return (await textsOf(page, ".reply .text"))[0];
  };
  await say("My name is Zuleika.", 1);
  await say("What is the capital of France?", 2);
  expect(await say("What is my name?", 3)).not.toContain("Zuleika");
  await expectTexts(page, ".message.dropped .text").toContain("My name is Zuleika.");

  await page.select(control("The mode of the next message"), "all");
  await say("What name did I give in my first message?", 4);
  await expectTexts(page, ".message.sent .text").toContain("My name is Zuleika.");

  const onTheWire = async (turn: number) =>
    JSON.stringify((await cli(`show --raw --turn ${turn} --format json`, { cwd })).json.request);
  expect(await onTheWire(3)).not.toContain("Zuleika");
  expect(await onTheWire(4)).toContain("My name is Zuleika.");
});

test("a scenario that is played in the page is saved with the counts that the page shows", async () => {
  const cwd = scratch();
  const page = await openUi(cwd);
  await page.locator(control("Scenario")).fill("cs3940");
  await page.click(".toolbar .main");
  await page.waitForSelector("main:has(h1):has(#details) .source::-p-text(Live: )");
  await expectTexts(page, "h1").toEqual(["A request has no state"]);
  await page.waitForSelector(".toolbar .main::-p-text(Run)");

  const { runs } = (await cli("show --format json", { cwd })).json;
  expect(runs.map(({ turns }) => turns[1].recall)).toEqual(["forgot", "remembered"]);
  await expectTexts(page, ".mode .cost b").toEqual(
    runs.map((run) => String(run.totalPromptTokens)),
  );
});
