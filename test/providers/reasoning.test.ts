import { expect, test } from "vitest";
import { fakeOllama } from "../support/fake-ollama.ts";
import { connectTo } from "./connect-to.ts";

async function replyTo(content: string) {
  const { url } = await fakeOllama({ chat: () => ({ content }) });
  return (await connectTo("ollama", url)).ask();
}

test.each([
  "It deletes all from `<think>` to `</think>` in a log.",
  "It deletes all from <think> to </think> in a log.",
  "Qwen wraps its reasoning in <think> tags.",
  "`<think>` opens it.",
  "The closing tag is </think>",
  "The closing tag is </think>\n\nIt follows the reasoning.",
  "Look for `</think>`.",
  "Call ``text.split('x</think>Y')`` on it.",
  'Split on "</think>" and keep the rest.',
  "Use **</think>** Then go on.",
  "</think> closes the block.",
  "It ends with:\n</think>\nThe answer follows.",
  "The tags are\n- </think>\n- <think>",
  "Like so.\n```xml\nHm.\n</think>\nYes.\n```\nSee?",
  "Like so.\n~~~\n<think>\nHm.\n</think>\n~~~",
  "Like so.\n\n    </think>\n\nSee?",
  "For example <think>Hm.</think>Yes.",
  "Claude may write <thinking> and </thinking> around it.",
  "[THINK] opens it, and [/THINK] closes it.",
  "Use this layout.\n<reasoning>Why.</reasoning>\nThen answer.",
  "The answer follows `<|channel|>final<|message|>`.",
  "推論は</think>で終わります。",
])("%j stays whole", async (content) => {
  const { text, reasoning } = await replyTo(content);
  expect([text, reasoning]).toEqual([content, undefined]);
});

test.each([
  ["<think>Hm.</think>Yes.", "Hm.", "Yes."],
  ["\n<think>\nIt is:\n</think>\n\nyes", "It is:", "yes"],
  ["<think>Hm, is it", "Hm, is it", ""],
  ["<think>Is it `</think>` or", "Is it `</think>` or", ""],
  ["<think>Is it `</think>`?</think>Use `</think>`.", "Is it `</think>`?", "Use `</think>`."],
  ["<thinking>Hm.</thinking>Yes.", "Hm.", "Yes."],
  ["<thought>Hm.</think>So.</thought>Yes.", "Hm.</think>So.", "Yes."],
  ["<reasoning>\nHm.\n</reasoning>\nYes.", "Hm.", "Yes."],
  ["[THINK]Hm.[/THINK]Yes.", "Hm.", "Yes."],
  ["Hm.[/THINK]Yes.", "Hm.", "Yes."],
  ["◁think▷Hm.◁/think▷Yes.", "Hm.", "Yes."],
  ["<|channel|>analysis<|message|>Hm.<|end|>final<|message|>Yes.", "Hm.", "Yes."],
  [
    "<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant<|channel|>final<|message|>Yes.<|return|>",
    "Hm.",
    "Yes.",
  ],
  ["<|channel|>analysis<|message|>Hm, is it", "Hm, is it", ""],
  ["Hm.</think>Yes.", "Hm.", "Yes."],
  ['I will say "yes"\n</think>\n\n**Yes**', 'I will say "yes"', "**Yes**"],
  ["Hm. </think> Yes, <think> is a tag.", "Hm.", "Yes, <think> is a tag."],
  ["They mean `<think>`.\n</think>\n\nIt is a tag.", "They mean `<think>`.", "It is a tag."],
  ["<think>\n\n</think>\n\nYes.", undefined, "Yes."],
])("%j is split", async (content, reasoning, text) => {
  const reply = await replyTo(content);
  expect([reply.reasoning, reply.text]).toEqual([reasoning, text]);
});
