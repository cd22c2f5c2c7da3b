// Makes the text of lab.html: the whole lab in one file, for a browser alone.
import { basename } from "node:path";
import { snapshotOf } from "../../core/run/snapshot.ts";
import { TITLE } from "../../lab/course/handout.ts";
import type { Lab } from "../../lab/course/lab.ts";
import type { LabPageData } from "../../lab/course/page-data.ts";
import { withoutSecrets } from "../../lab/course/spec.ts";
import { htmlPage, withScripts } from "../../report/html/page.ts";
import { STYLE } from "../../report/html/style.ts";
import { listBundled } from "../bundled.ts";
import { programText } from "../programs.ts";
import { openReference } from "../runs/folder.ts";
import { bundledScenario } from "./scenarios.ts";

const UNTIL_IT_STARTS = `<main class="plain"><h1>${TITLE}</h1>
<p>If the lab does not open in a moment, open this file in an up-to-date browser, with JavaScript on.
A preview, as in an email or the Files app, cannot run it.</p></main>`;

export async function labPageText({ spec, steps }: Lab): Promise<string> {
  const [program, worker] = await Promise.all([programText("lab-page"), programText("lab-worker")]);
  const scenarios = listBundled("experiments").map((file) => basename(file, ".yaml"));
  const recorded = steps
    .flatMap(({ parts }) => parts)
    .flatMap(
      (part) => (typeof part !== "string" && part.kind === "experiment" && part.recorded) || [],
    );
  const data: LabPageData = {
    spec: withoutSecrets(spec),
    scenarios: Object.fromEntries(scenarios.map((name) => [name, bundledScenario(name)])),
    recorded: Object.fromEntries(
      recorded.map((name) => [name, snapshotOf(openReference(`reference/${name}`)!)]),
    ),
    worker,
  };
  const { body, policy } = withScripts(UNTIL_IT_STARTS, data, [program]);
  // The worker and the student's mode are blobs. They are held to this policy too, so have no network.
  return htmlPage(TITLE, body, STYLE, `${policy} blob:; worker-src blob:`);
}
