// When compared runs differ in more than their modes, this says how, and what each last replied.
import { describeSetup } from "../analysis/comparison.ts";
import type { ComparedMode } from "../analysis/comparison.ts";
import { modelText } from "./dialogue.ts";
import { heading, text } from "./report.ts";
import type { Block } from "./report.ts";

export function setupBlocks(modes: ComparedMode[]): Block[] {
  const setups = [...new Map(modes.map(({ setup, run }) => [setup, describeSetup(run)]))];
  if (setups.length < 2) return [];

  const differs = (key: string): boolean => new Set(setups.map(([, setup]) => setup[key])).size > 1;
  const implied: Record<string, string> = { "model digest": "model", "turns and checks": "turns" };
  const keys = Object.keys(setups[0]![1]).filter(
    (key) => differs(key) && !differs(implied[key] ?? ""),
  );
  const rows = keys.flatMap((key) =>
    setups.map(([letter, setup], index) => [index === 0 ? key : "", letter, setup[key] ?? ""]),
  );
  return rows.length > 0
    ? [{ kind: "dialogue", caption: "What differs", rows }]
    : [text("These are separate runs with the same settings.")];
}

export function finalReplies(modes: ComparedMode[]): Block[] {
  const rows = modes.flatMap(({ label, result, setup }) => {
    const last = result.turns.findLast(({ reply }) => reply !== null);
    return setup && last ? [[label, `turn ${last.turn}`, modelText(last.reply, last.cutBy)]] : [];
  });
  return rows.length > 0 ? [heading("Final replies"), { kind: "dialogue", rows }] : [];
}
