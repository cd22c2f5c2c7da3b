// `show`, when it is given a saved set.
import { UsageError } from "../core/errors.ts";
import { listed } from "../core/words.ts";
import { savedName } from "../modes/names.ts";
import { billFlagsOf } from "../node/options.ts";
import { readSet, runsFolderOf } from "../node/sets/file.ts";
import type { CliContext } from "./context.ts";
import type { Flags, showFlags } from "./flags.ts";
import type { Output } from "./output.ts";
import { billOptionsOf } from "./run-options.ts";
import { printSet } from "./run-set.ts";

export async function showSet(
  file: string,
  flags: Flags<typeof showFlags> & { freezes: boolean },
  output: Output,
  context: CliContext,
): Promise<void> {
  const set = readSet(file);
  const isLive = set.server.writesReplies;
  if (flags.freezes || flags.turn || flags.raw || flags.history || flags.repeat) {
    const instead = isLive
      ? `Show one of its conversations, which are in ${runsFolderOf(file)}`
      : "To look inside a conversation, save it in a file of its own and run that.";
    throw new UsageError(`${file} is a set, and holds only figures. ${instead}`);
  }
  if (billFlagsOf(billOptionsOf(flags)).length > 0) {
    const instead = isLive
      ? `add --resume ${file} and the prices to its command`
      : "run it again with them";
    throw new UsageError(
      `A saved set has no texts to work out a cache from. To use other prices, ${instead}.`,
    );
  }
  const played = set.totals.modes;
  const modes = (flags.mode ?? []).map((typed) => {
    const mode = played.find((other) => other.mode === savedName(typed));
    if (mode) return mode;
    throw new UsageError(
      `${file} has no mode ${typed}. It has ${listed(played.map(({ mode }) => mode))}.`,
    );
  });
  const totals = modes.length > 0 ? { ...set.totals, modes } : set.totals;
  await printSet({ ...set, totals }, flags, output, context);
}
