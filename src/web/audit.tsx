// The tables and charts below the first screen. Their markup is the same as in the page without
// scripts.
import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { htmlBlock } from "../report/html/markup.ts";
import {
  chartsHtml,
  CONTENTS,
  detailsOf,
  figuresHtml,
  modesHtml,
} from "../report/html/sections.ts";
import type { Folded } from "../report/html/sections.ts";
import type { Shown } from "./shown.ts";

/** Only for markup from `report/html`, which escapes every text that it is given. */
export function Markup({ html, ...rest }: { html: string; id?: string; class?: string }): VNode {
  return <div {...rest} dangerouslySetInnerHTML={{ __html: html }} />;
}

export function Audit({ shown, about }: { shown: Shown; about?: string }): VNode | null {
  // This waits until the first screen has been drawn.
  const [isDue, setDue] = useState(false);
  useEffect(() => setDue(true), []);
  return useMemo(() => (isDue ? sections(shown, about) : null), [shown, isDue]);
}

function sections({ comparison, recorded }: Shown, about?: string): VNode {
  return (
    <>
      <Markup html={CONTENTS} />
      <Markup id="figures" html={figuresHtml(comparison, recorded, about)} />
      <Markup class="on-paper" html={chartsHtml(comparison.modes, document)} />
      <Markup id="modes" html={modesHtml(comparison.modes, document)} />
      <div id="details">
        <h2>Details</h2>
        {detailsOf(comparison, false).map((folded) => (
          <Fold {...folded} />
        ))}
      </div>
    </>
  );
}

/** A long run has thousands of rows here, so they are written only when they are asked for. */
function Fold({ title, blocks }: Folded): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{title}</summary>
      {isOpen && <Markup html={blocks.map(htmlBlock).join("")} />}
    </details>
  );
}
