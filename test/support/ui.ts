import { once } from "node:events";
import { cli } from "./cli.ts";
import type { Launch } from "./cli.ts";

/** Starts `ui` on a port that the system picks, and gives its address. */
export function startUi(args: string, launch?: Launch) {
  return addressOfUi(cli(`ui ${args} --no-open`.split(/ +/), launch));
}

export async function addressOfUi(ended: ReturnType<typeof cli>) {
  const failed = ended.then(({ stderr }) => Promise.reject(new Error(stderr)));
  const [line] = await Promise.race([once(ended.child.stdout, "data"), failed]);
  return { url: /http:\S+/.exec(line)![0], child: ended.child, ended };
}
