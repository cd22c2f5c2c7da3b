// Everything below the first screen. It is the markup that the page without scripts has too.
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

export function Audit({
  shown: { comparison, recorded },
  about,
}: {
  shown: Shown;
  about?: string;
}): VNode | null {
  // This waits until the first screen has been drawn.
  const [isDue, setDue] = useState(false);
  useEffect(() => setDue(true), []);
  const parts = useMemo(
    () =>
      isDue && {
        figures: figuresHtml(comparison, recorded, about),
        charts: chartsHtml(comparison.modes, document),
        modes: modesHtml(comparison.modes, document),
        details: detailsOf(comparison, false),
      },
    [comparison, isDue],
  );
  if (!parts) return null;
  return (
    <>
      <Markup html={CONTENTS} />
      <Markup id="figures" html={parts.figures} />
      <Markup class="on-paper" html={parts.charts} />
      <Markup id="modes" html={parts.modes} />
      <div id="details">
        <h2>Details</h2>
        {parts.details.map((folded) => (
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
