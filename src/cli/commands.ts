// Every command, and the messages for a command line that is wrong.
import yargs from "yargs";
import type { Argv, Wording } from "yargs";
import packageJson from "../../package.json" with { type: "json" };
import { UsageError } from "../core/errors.ts";
import { didYouMean } from "../core/words.ts";
import type { CliContext } from "./context.ts";
import { WORDS } from "./flag-kinds.ts";
import { refuseToStudents } from "./instructor-only.ts";
import { terminalScreen } from "./output.ts";
import * as flags from "./flags.ts";

/** The table of contents. A command's code is loaded only when it is run. */
export function buildParser(context: CliContext): Argv {
  const { instructor } = context;
  const parser: Argv = yargs()
    .scriptName(context.command())
    .usage("Plays a fixed conversation under each history mode, and counts what was sent.")
    .command(
      "$0 [scenario] [modes..]",
      "Run a scenario",
      (y) => y.options(flags.runFlags).epilogue(`Start with: ${context.command("ravi")}`),
      async (argv) => (await import("./run.ts")).run(argv, context),
    )
    .command("ui [name]", "Explore, play and chat in a browser", flags.uiFlags, async (argv) =>
      (await import("./ui.ts")).ui(argv, context),
    )
    .command("list", "Scenarios, modes and saved runs", flags.listFlags, async (argv) =>
      (await import("./list.ts")).list(argv, context),
    )
    .command("show [run]", "A saved run, or one turn of it", flags.showFlags, async (argv) =>
      (await import("./show.ts")).show(argv, context),
    )
    .command(
      "compare <runs..>",
      "Saved runs, or a scenario's newest",
      flags.compareFlags,
      async (argv) => (await import("./compare.ts")).compare(argv, context),
    )
    .command(
      "sweep <scenario>",
      "Find the cheapest mode that works",
      flags.sweepFlags,
      async (argv) => (await import("./sweep.ts")).sweep(argv, context),
    )
    .command("formula", "The token formula as a calculator", flags.formulaFlags, async (argv) =>
      (await import("./formula.ts")).formula(argv, context),
    )
    .command("chat [scenario]", "The same loop, typed by hand", flags.chatFlags, async (argv) =>
      (await import("./chat.ts")).chat(argv, context),
    )
    .command("watch [scenario]", "Measure your own chat program", flags.watchFlags, async (argv) =>
      (await import("./watch.ts")).watch(argv, context),
    )
    .command(
      "handout [scenario]",
      "Write the lab's folder",
      (y) => (instructor ? y : y.hide("solved")).options(flags.handoutFlags),
      async (argv) => (await import("./handout.ts")).handout(argv, context),
    )
    .command("see <name>", "Show one of the lab's experiments", flags.seeFlags, async (argv) =>
      (await import("./see.ts")).see(argv),
    )
    .command(
      "submit [folder]",
      "Mark your lab, ready to hand in",
      flags.submitFlags,
      async (argv) => (await import("./submit.ts")).submit(argv, context),
    )
    .command({
      command: "grade <paths..>",
      describe: instructor ? "Mark a class's submissions" : false,
      // The refusal comes before any complaint about what else was typed.
      builder: (y) => (instructor ? y : refuseToStudents("grade")).options(flags.gradeFlags),
      handler: async (argv) => instructor?.grade(argv, context),
    })
    .command("doctor", "Check Node, the server and the model", flags.doctorFlags, async (argv) =>
      (await import("./doctor.ts")).doctor(argv, context),
    )
    .parserConfiguration({
      "camel-case-expansion": false,
      "dot-notation": false,
      "boolean-negation": false,
    })
    .usageConfiguration({ "hide-types": true })
    .strict()
    // yargs would take the name of a plain word for a flag too, as in --modes, and drop its value.
    .check(() => {
      const words = parser.getGroups()[WORDS] ?? [];
      const problem = unknownFlag((flag) => words.includes(flag), context);
      if (problem) throw new UsageError(problem);
      return true;
    })
    .detectLocale(false)
    .updateStrings(wording(context))
    .version(packageJson.version)
    .alias("help", "h")
    .wrap(terminalScreen().columns)
    .exitProcess(false)
    .fail((problem, error) => {
      if (error && error.name !== "YError") throw error;
      const known = parser.parsed ? parser.parsed.aliases : {};
      const isUnknown = (flag: string): boolean => !Object.hasOwn(known, flag);
      throw new UsageError(
        unknownFlag(isUnknown, context) ?? withAdvice(problem ?? error.message, context),
      );
    });
  return parser;
}

/** Ours, in place of yargs's. Each %c takes one of its numbers, and prints nothing. */
function wording({ args }: CliContext): Wording {
  const missing = `${args[0]} needs to be told what to ${args[0]}%c%c`;
  return {
    "Not enough arguments following: %s": "--%s needs a value.",
    "Not enough non-option arguments: got %s, need at least %s": { one: missing, other: missing },
  };
}

/** A mistyped flag comes first, because it is the likely cause of whatever else went wrong. */
function unknownFlag(
  isUnknown: (flag: string) => boolean,
  context: CliContext,
): string | undefined {
  const typed = context.args.flatMap((arg) => /^--([^=]+)/.exec(arg)?.[1] ?? []);
  const name = typed.find(isUnknown);
  if (!name) return undefined;
  const ours = Object.keys(flags.ALL_FLAGS).map((flag) => `--${flag}`);
  const guess = ours.includes(`--${name}`) ? "" : didYouMean(`--${name}`, ours);
  const problem = `--${name} is not a flag of this command`;
  return guess ? `${problem}.${guess}` : withAdvice(problem, context);
}

function withAdvice(problem: string, { command }: CliContext): string {
  return problem.endsWith(".") ? problem : `${problem}. See ${command("--help")}`;
}
