import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { keep, scratchDir, serversDir } from "./folders.ts";
import { findProgram, run } from "./programs.ts";

/** The path of a program from a conda-forge package, installed on first use. */
export async function condaProgram(
  name: string,
  pkg: string,
  version = "*",
  build = "cpu*",
  flags: string[] = [],
): Promise<string> {
  const label = `${pkg}-${version === "*" ? "any" : version}`;
  // An install cannot be renamed into place, so a receipt, written last, names its folder.
  const receipt = join(serversDir, `${label}.installed`);
  if (existsSync(receipt)) {
    const installed = findIn(join(serversDir, readFileSync(receipt, "utf8")), name);
    if (installed) return installed;
  }

  const micromamba = findProgram("micromamba") ?? process.env.MAMBA_EXE;
  if (!micromamba) {
    throw new Error(
      `Installing ${pkg} from conda-forge needs micromamba, which is not on PATH.\n` +
        "It is one file and needs no admin rights. Get it as this page says, then run this again:\n" +
        "  https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html",
    );
  }

  console.error(`Installing ${pkg} from conda-forge into ${serversDir} ...`);
  const folder = scratchDir(label);
  const spec = `${pkg}=${version}=${build}`;
  const source = ["--override-channels", "-c", "conda-forge", ...flags];
  await run(micromamba, ["create", "-yq", "-p", join(folder, "env"), ...source, spec], {
    ...process.env,
    MAMBA_ROOT_PREFIX: join(serversDir, "mamba"),
  });
  const installed = findIn(folder, name);
  if (!installed) throw new Error(`conda-forge's ${spec} holds no program named ${name}.`);
  keep(folder);
  writeFileSync(receipt, basename(folder));
  return installed;
}

function findIn(folder: string, name: string): string | undefined {
  const env = join(folder, "env");
  // Windows' own Node is at the top, and is not marked as executable.
  if (existsSync(join(env, name))) return join(env, name);
  return findProgram(name, [join(env, "bin"), join(env, "Library", "bin")]);
}
