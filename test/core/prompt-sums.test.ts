import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { message } from "../../src/core/message.ts";
import { summing } from "../../src/core/prompt-sums.ts";

const prompt = (texts: string[]) => texts.map((text) => message("user", text));

test("a sum does not depend on the prompts that came before it", () => {
  const texts = fc.array(fc.constantFrom("a", "bb", "ccc"), { maxLength: 4 });
  fc.assert(
    fc.property(fc.array(texts), (prompts) => {
      const sum = summing(
        (sent, following) => sent.content.length * (following?.content.length ?? 7),
      );
      for (const one of prompts) {
        const products = one.map((text, at) => text.length * (one[at + 1]?.length ?? 7));
        expect(sum(prompt(one))).toBe(products.reduce((a, b) => a + b, 0));
      }
    }),
  );
});

test("of a prompt that only grew, just the end is looked at again", () => {
  const figureOf = vi.fn(({ content }) => content.length);
  const sum = summing(figureOf);
  sum(prompt(["a", "bb", "ccc"]));
  figureOf.mockClear();
  expect(sum(prompt(["a", "bb", "ccc", "dddd"]))).toBe(10);
  expect(figureOf.mock.calls.map(([{ content }]) => content)).toEqual(["ccc", "dddd"]);
});
