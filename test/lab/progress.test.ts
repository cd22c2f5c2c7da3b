// How the lab's page brings a saved file into the work that it has.
import { expect, test } from "vitest";
import { LOOP_QUESTION } from "../../src/lab/course/loop-file.ts";
import { submissionOf } from "../../src/lab/marking/submission.ts";
import { merge, withAllTyped, withAnswer, withBox } from "../../src/web/lab/progress.ts";
import { labOf } from "./support.ts";

const lab = await labOf({ student: "ab123", steps: [6, 8] });
const blank = await submissionOf(lab, { answers: {} });
const NAME = "first-over-budget";

test("a file's first answer comes with it, and never replaces one that is here", () => {
  const file = withAnswer(withAnswer(blank, NAME, "1"), NAME, "2");
  const { added, keepingOurs } = merge(blank, file, lab);
  expect([added, keepingOurs.answers[NAME]]).toMatchObject([1, { first: "1", last: "2" }]);
  const { takingTheirs } = merge(withAnswer(blank, NAME, "7"), file, lab);
  expect(takingTheirs.answers[NAME]).toMatchObject({ first: "7", last: "2" });
});

test("an answer that is only typed is not replaced unasked", () => {
  const here = withBox(blank, NAME, { typed: "9" });
  const { clashes, keepingOurs } = merge(here, withAnswer(blank, NAME, "2"), lab);
  expect(clashes).toEqual([{ label: "6a", ours: "9", theirs: "2" }]);
  expect(withAllTyped(keepingOurs).answers[NAME].last).toBe("9");
});

test("answers to other questions, or to another key, are left out and counted", () => {
  const answers = {
    [NAME]: { last: "2", fingerprint: "older" },
    unknown: { last: "3", fingerprint: "" },
  };
  expect(merge(blank, { ...blank, answers }, lab)).toMatchObject({
    added: 0,
    leftOut: 2,
    keepingOurs: { answers: { [NAME]: { last: "" } } },
  });
});

test("a mode fills in for the starter, and clashes with code that was never run", () => {
  const file = { ...blank, mode: { source: "theirs", requests: [] } };
  expect(merge(blank, file, lab).keepingOurs.mode.source).toBe("theirs");
  const { clashes, keepingOurs, takingTheirs } = merge({ ...blank, modeDraft: "ours" }, file, lab);
  expect(clashes).toEqual([{ label: "my-mode.mjs", ours: "ours", theirs: "theirs" }]);
  expect([keepingOurs.modeDraft, takingTheirs.modeDraft]).toEqual(["ours", undefined]);
});

test("the record of a tested chat loop comes only with its own program", () => {
  const loop = { source: "tested", trials: {} };
  const file = { ...withAnswer(blank, LOOP_QUESTION, "tested"), loop };
  const { keepingOurs, takingTheirs } = merge(withAnswer(blank, LOOP_QUESTION, "new"), file, lab);
  expect([keepingOurs.loop, takingTheirs.loop]).toEqual([undefined, loop]);
});
