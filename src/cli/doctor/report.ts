// What `doctor` prints.
import { count } from "../../core/words.ts";
import { heading, text } from "../../report/report.ts";
import type { Block, Report } from "../../report/report.ts";
import type { Finding } from "./checkup.ts";
import type { Rehearsed } from "./rehearse.ts";

export function doctorReport(checks: Finding[], isStuck: boolean, rehearsal?: Rehearsed[]): Report {
  const verdict = (ok: boolean | null): string =>
    ok === null ? "-" : ok ? "ok" : isStuck ? "FIX" : "no";
  const rows = checks.map(({ check, ok, detail }) => [check, verdict(ok), detail]);
  const tried = (rehearsal ?? []).map(({ step, holds, claim, error }) => [
    `Step ${step}`,
    holds === null ? "not run" : holds ? "holds" : "does NOT hold",
    `${claim.replaceAll("`", "")}${error ? ` The run failed: ${error}.` : ""}`,
  ]);
  return {
    source: [],
    title: "Is this computer ready for the lab?",
    details: [
      { kind: "dialogue", rows },
      ...(tried.length
        ? [heading("The live checkpoints"), { kind: "dialogue", rows: tried } as Block]
        : []),
    ],
    summary: [rehearsal ? rehearsalSummary(rehearsal) : conclusion(checks, isStuck)],
    csv: { columns: ["Check", "Result", "Detail"], rows: [...rows, ...tried] },
    json: { ready: !isStuck, checks, rehearsal },
  };
}

function conclusion(checks: Finding[], isStuck: boolean): Block {
  if (checks.every(({ ok }) => ok)) return text("Ready.", "good");
  if (checks.some(({ ok, optional }) => !ok && !optional)) {
    return text("Not ready. Do what each line marked FIX says, and check again.", "bad");
  }
  const without = "Every marked step works without one, and the reference runs have real replies.";
  return isStuck
    ? text(`The model is not ready. ${without}`, "bad")
    : text(`Ready, with no model. ${without}`, "good");
}

function rehearsalSummary(rehearsal: Rehearsed[]): Block {
  const runs = new Map(rehearsal.map(({ files, durationMs }) => [files, durationMs]));
  const seconds = Math.ceil([...runs.values()].reduce((sum, ms) => sum + ms, 0) / 1000);
  const held = rehearsal.filter(({ holds }) => holds).length;
  return text(
    `${held} of ${count(rehearsal.length, "live checkpoint")} held, in ${count(seconds, "second")}. ` +
      "No automatic mark depends on them, and replies can differ on another machine or in a student's variant. " +
      "The runs are saved: list names them, and show prints their replies.",
  );
}
