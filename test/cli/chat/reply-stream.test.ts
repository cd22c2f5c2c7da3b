import { expect, test } from "vitest";
import { ReplyStream } from "../../../src/cli/chat/reply-stream.ts";

function shown(pieces: string[], columns = 80) {
  let output = "";
  const stream = new ReplyStream((text) => (output += text), columns);
  pieces.forEach((piece) => stream.add(piece));
  const beforeEnd = output;
  stream.end();
  return { beforeEnd, output };
}

test.each([
  ["\n Hello there. \n", "Hello there."],
  ["if x:\r\n    go()", "if x:\n    go()"],
  ["<think>It may be Ravi.</think>\n\nI do not know.", "I do not know."],
  ["<think>Is it `</think>` or", ""],
  ["[THINK]It may be Ravi.[/THINK]I do not know.", "I do not know."],
  ["◁think▷It may be Ravi.◁/think▷I do not know.", "I do not know."],
  [
    "<|channel|>analysis<|message|>It is Ravi.<|end|><|start|>assistant<|channel|>final<|message|>No idea.<|return|>",
    "No idea.",
  ],
  ["See above. </thought> is the tag.", "See above. </thought> is the tag."],
  ["Wrap it in <think> tags.", "Wrap it in <think> tags."],
  ["From `<think>` to `</think>` in a log.", "From `<think>` to `</think>` in a log."],
  ["See above. </think> is the tag.", "See above. </think> is the tag."],
  ["```\n</think>\n```", "```\n</think>\n```"],
  ["a < b, and <b>bold</b>", "a < b, and <b>bold</b>"],
  ["\x1b[2Jred\x1b]0;title\x07 \rx", "\\u001b[2Jred\\u001b]0;title\\u0007 \\u000dx"],
  ["😀".repeat(35), "😀".repeat(35)],
])("%j looks the same whole, and one character at a time", (reply, expected) => {
  expect(shown([reply]).output).toBe(`Model: ${expected}\n`);
  expect(shown([...reply]).output).toBe(`Model: ${expected}\n`);
});

test("text that turns out to be thinking is marked", () => {
  expect(shown([..."Could be Ravi.</think>I do not know."]).output).toBe(
    "Model: Could be [reasoning, not resent]\nModel: I do not know.\n",
  );
});

test("each word is shown when the next begins, and lines break at spaces", () => {
  expect(shown([..."one two three four five six seven"], 20)).toEqual({
    beforeEnd: "Model: one two three\nfour five six",
    output: "Model: one two three\nfour five six seven\n",
  });
});

test("a language without spaces is shown before it ends", () => {
  expect(shown([..."東京".repeat(20)]).beforeEnd).toBe(`Model: ${"東京".repeat(5)}`);
});
