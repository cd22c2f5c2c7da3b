import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { fingerprint } from "../../src/core/fingerprint.ts";
import { message } from "../../src/core/message.ts";
import { remembering } from "../../src/core/recent.ts";
import { llama3 } from "../../src/providers/llama3-counter.ts";
import { llama3Prompts } from "../../src/providers/scripted.ts";

// The counts are those of Meta's tokenizer.json for Llama 3.2.
test.each([
  ["", 0],
  ["This twin writes only filler.", 6],
  ["a \n ", 3],
  ["<|python_tag|><|eom_id|><|finetune_right_pad_id|>", 3],
  ["<|reserved_special_token_247|>", 1],
  ["<|reserved_special_token_248|>", 9],
  ["<|endoftext|>", 7],
  ["東京に住む", 4],
])("%j is %i tokens", (text, tokens) => {
  expect(llama3.count(text)).toBe(tokens);
});

test("one word of a million letters is counted", () => {
  expect(llama3.count("a".repeat(1_000_000))).toBe(125_000);
});

test("counting word by word gives as many tokens as splitting the whole text", () => {
  const parts = [
    " ",
    "  ",
    "\n",
    "\t",
    "\u00a0",
    "the",
    "It",
    "'s",
    "12345",
    '":',
    ".",
    "é",
    "東京",
  ];
  const texts = fc.string({ unit: fc.constantFrom(...parts), maxLength: 30, size: "max" });
  fc.assert(
    fc.property(texts, (text) => llama3.count(text) === llama3.split(text).length),
    { numRuns: 500 },
  );
});

test("user messages in a row count as the one text that Ollama makes of them", () => {
  const parts = [
    " ",
    "\n",
    "\r",
    "\u00a0",
    "\u0085",
    "\ufeff",
    "It",
    "'s",
    "12",
    "?",
    "東京",
    "<|eot_id|>",
  ];
  const texts = fc.string({ unit: fc.constantFrom(...parts), maxLength: 4 });
  const offered = fc.constantFrom(undefined, [{ type: "function", function: { name: "f" } }]);
  const count = (contents, tools) =>
    llama3Prompts.count({ messages: contents.map((text) => message("user", text)), tools });
  fc.assert(
    fc.property(fc.array(texts, { minLength: 2, maxLength: 5 }), offered, (contents, tools) => {
      expect(count(contents, tools)).toBe(count([contents.join("\n\n")], tools));
    }),
    { numRuns: 1000 },
  );
});

test("a long history is counted once while it is resent, and a text that is not is forgotten", () => {
  const work = vi.fn((text: string) => text.length);
  const lengthOf = remembering(work);
  const history: string[] = [];
  lengthOf("said once");
  for (let turn = 0; turn < 50; turn++) {
    history.push(`${turn}`.padEnd(100_000));
    history.forEach((text) => lengthOf(text));
  }
  expect(work).toHaveBeenCalledTimes(51);
  lengthOf("said once");
  expect(work).toHaveBeenCalledTimes(52);
});

test("no two numbers below 100,000 share a fingerprint", () => {
  const all = Array.from({ length: 100_000 }, (_, n) => fingerprint(`${n}`));
  expect(new Set(all).size).toBe(100_000);
});
