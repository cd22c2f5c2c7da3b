// The page under `ui`. Chat with a real model is tested in test/real; here the server has faults.
import { expect, test } from "vitest";
import {
  accessibilityFaults,
  blankPage,
  BROWSERS,
  control,
  expectTexts,
  openPage,
} from "../support/browser.ts";
import { cli, scratch } from "../support/cli.ts";
import { fakeOllama } from "../support/fake-ollama.ts";
import { startUi } from "../support/ui.ts";

test.each(BROWSERS)(
  "in %s, with no model, a scenario is played, saved and opened again",
  async (browser) => {
    const cwd = scratch();
    const { url } = await startUi("", { cwd });
    const { page, events } = await openPage(url, { browser });
    await expectTexts(page, ".source").toEqual([expect.stringMatching(/^Reference run/)]);
    await expectTexts(page, ".toolbar .aside").toEqual([
      expect.stringMatching(/^No model, so no chat\. For a real model, install/),
    ]);
    expect(await accessibilityFaults(page)).toEqual([]);

    await page.click(".toolbar .main");
    await expectTexts(page, ".mode .cost b").toEqual(["273", "767", "554", "624"]);
    await expectTexts(page, ".toolbar .main").toEqual(["Run"]);
    expect((await cli("show", { cwd })).text).toContain("Total 273 767 554 624");

    await page.select(control("Saved runs"), "reference/long");
    await expectTexts(page, ".mode").toHaveLength(7);
    await page.reload();
    await expectTexts(page, ".mode").toHaveLength(7);
    expect(events.filter((event) => !event.startsWith(url))).toEqual([]);
  },
);

test("the old run makes way as soon as a new one begins", async () => {
  const ollama = await fakeOllama({ chat: () => "handled" });
  const { page } = await openPage((await startUi(`--host ${ollama.url}`)).url);
  await page.select(control("Scenario"), "cs3940");
  await page.click(".toolbar .main");
  await expectTexts(page, "h1, .mode").toEqual(["A request has no state"]);
});

test("a mode that does not exist is named, and the run that was open stays", async () => {
  const { page } = await openPage((await startUi("")).url);
  await page.locator(control("Modes to play")).fill("lasst4");
  await page.click(".toolbar .main");
  await expectTexts(page, "[role=alert]").toEqual([expect.stringMatching(/lasst4.*last4/)]);
  await expectTexts(page, ".mode").toHaveLength(4);
});

/** A chat whose second reply starts, and never ends. */
async function chatThatHangs() {
  const ollama = await fakeOllama({
    chat(_, response, turn) {
      if (turn !== 2) return;
      response.write(
        `${JSON.stringify({ message: { role: "assistant", content: "Half a" }, done: false })}\n`,
      );
      return "handled";
    },
  });
  const cwd = scratch();
  const ui = await startUi(`--host ${ollama.url}`, { cwd });
  const { page } = await blankPage();
  await page.goto(ui.url);
  await page.locator("button::-p-text(New chat)").click();
  await page.waitForSelector(".chat-box :focus");
  await page.keyboard.type("One.\n");
  await expectTexts(page, ".reply:not(.writing) .text").toEqual(["Reply to 1."]);
  await page.waitForSelector(".chat-box .main:enabled");
  await page.keyboard.type("Two.\n");
  await expectTexts(page, ".writing .text").toEqual(["Half a"]);
  return { ...ui, page, cwd };
}

test("when the server goes away mid-reply, the page says so and keeps the finished turns", async () => {
  const { page, child, cwd } = await chatThatHangs();
  child.kill("SIGKILL");
  await expectTexts(page, "[role=alert]").toEqual([
    expect.stringContaining("The server has gone away"),
  ]);
  await expectTexts(page, ".message .text, .reply .text").toEqual(["One.", "Reply to 1."]);
  await expect.poll(() => page.$eval(control("Your message"), (box) => box.value)).toBe("Two.");
  expect((await cli("show --history", { cwd })).text).toContain("Reply to 1.");
});

test("Stop ends a reply, and the chat goes on without it", async () => {
  const { page } = await chatThatHangs();
  await page.click(".chat-box button::-p-text(Stop)");
  await expectTexts(page, "[role=alert]").toEqual([expect.stringMatching(/^Stopped/)]);
  await page.click(".chat-box .main");
  await expectTexts(page, ".message .text").toEqual(["One.", "Reply to 1.", "Two."]);
  expect(await accessibilityFaults(page)).toEqual([]);
});
