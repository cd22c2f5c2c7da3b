// Wine cannot hand a Linux pipe or file to Windows' Node as its output. So this runs Node with
// pipes of Windows' own, and copies them to two files: relay.mjs STDOUT STDERR ARGUMENTS…
import { spawn } from "node:child_process";
import { createWriteStream } from "node:fs";
import process from "node:process";

const [stdout, stderr, ...args] = process.argv.slice(2);
const child = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "pipe"] });
child.stdout.pipe(createWriteStream(stdout));
child.stderr.pipe(createWriteStream(stderr));
child.on("exit", (code) => (process.exitCode = code));
