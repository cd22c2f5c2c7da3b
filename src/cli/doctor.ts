// The `doctor` command: checks that this computer is ready for the lab.
import type { CliContext } from "./context.ts";
import { checkMachine } from "./doctor/checkup.ts";
import type { Rehearsed } from "./doctor/rehearse.ts";
import { doctorReport } from "./doctor/report.ts";
import type { doctorFlags, Flags } from "./flags.ts";
import { openOutput } from "./output.ts";
import { optionsOf } from "./run-options.ts";

export async function doctor(flags: Flags<typeof doctorFlags>, context: CliContext): Promise<void> {
  const output = openOutput(flags, context);
  const options = optionsOf(flags, context);
  const lab = flags.rehearse && (await (await import("./lab-spec.ts")).chosenLab({}, context));

  let rehearsed: Rehearsed[] | undefined;
  const findings = await checkMachine(options, context, async (working) => {
    if (!lab) return;
    const { rehearse } = await import("./doctor/rehearse.ts");
    rehearsed = await rehearse(lab, working, context);
  });
  // Having no model is a fault only if a flag or OLLAMA_HOST asks for one.
  const { provider, host } = options;
  const wantsModel = !!(lab || provider || host || options.model || process.env.OLLAMA_HOST);
  const isStuck = findings.some(({ ok, optional }) => ok === false && (wantsModel || !optional));
  await output.print(doctorReport(findings, isStuck, rehearsed));
  if (lab && !rehearsed) context.ui.notice("Nothing was rehearsed: that needs a real model.");
  if (isStuck || (lab && !rehearsed) || rehearsed?.some(({ holds }) => holds === null)) {
    process.exitCode = 1;
  }
}
