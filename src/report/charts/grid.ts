// Which messages each turn sent. Turns go down, and across are the turns in which the messages were
// said, so a sliding window shows as a diagonal band. The first column is the system message.
import * as Plot from "@observablehq/plot";
import type { ComparedMode } from "../../analysis/comparison.ts";
import { placesSent, transcript } from "../../core/run/transcript.ts";
import type { PlayedTurn } from "../../core/run/transcript.ts";
import { excerpt } from "../../core/words.ts";
import { turnsOfMessages } from "../conversation.ts";
import { visible } from "../formats/cells.ts";
import { turnsToShow } from "../turn-table.ts";
import { colourOf, draw, turnAxis, widthOf } from "./plot.ts";
import type { Frame } from "./plot.ts";

const MOST_ROWS = 41;
/** Up to this many turns, each message is a cell of its own, and each row has its count. */
const FEW_TURNS = 10;

interface Strip {
  x1: number;
  x2: number;
  row: number;
  isSent: boolean;
}

export function sentGrid(mode: ComparedMode, index: number, frame: Frame): Element {
  const { run, play, result, label } = mode;
  const turns = transcript(run, play).slice(0, result.turns.length);
  const shown = turnsToShow(turns.length, MOST_ROWS);
  const isFew = turns.length <= FEW_TURNS;
  const systemWidth = Math.max(0.5, turns.length / 25);
  const systemX = 0.5 - systemWidth * 0.8;
  const strips = shown.flatMap((at, row) => [
    ...(turns[at]!.system
      ? [{ x1: systemX - systemWidth / 2, x2: systemX + systemWidth / 2, row, isSent: true }]
      : []),
    ...stripsOf(turns, turns[at]!, row),
  ]);
  const nameOfRow = (row: number): string =>
    [excerpt(visible(turns[shown[row]!]!.turn.session ?? ""), 8), shown[row]! + 1].join(" ").trim();
  const rows = [...shown.keys()];
  const labelEvery = isFew ? 1 : Math.ceil(rows.length / 5);
  const labelled = rows.filter((row) => (rows.length - 1 - row) % labelEvery === 0);
  const across = turnAxis(turns.length, 5);
  const hasSystem = turns.some(({ system }) => system);

  const counts = shown.map((at) => result.turns[at]!.messagesSent);
  const description = `Which messages each turn sent under ${label}. The last rows have ${counts.slice(-12).join(", ")}.`;
  return draw(description, frame, {
    marginTop: 22,
    marginBottom: 38,
    marginLeft: 12 + widthOf(rows.map(nameOfRow)),
    marginRight: 40,
    x: {
      ...across,
      label: "Said in turn · grey: dropped",
      domain: [hasSystem ? systemX - systemWidth / 2 : 0.5, turns.length + 0.5],
      ticks: [...(hasSystem ? [systemX] : []), ...(across.ticks as number[])],
      tickFormat: (x: number) => (x < 1 ? "sys" : String(x)),
      tickSize: 0,
    },
    y: {
      type: "band",
      padding: isFew ? 0.12 : 0,
      label: "Turn",
      labelAnchor: "top",
      tickSize: 0,
      ticks: labelled,
      tickFormat: nameOfRow,
    },
    color: { type: "identity" },
    marks: [
      Plot.barX(strips, {
        x1: "x1",
        x2: "x2",
        y: "row",
        insetLeft: isFew ? 0.75 : 0,
        insetRight: isFew ? 0.75 : 0,
        shapeRendering: "crispEdges",
        fill: ({ isSent }) => (isSent ? colourOf(index) : "var(--rule)"),
      }),
      Plot.text(labelled, {
        y: (row) => row,
        text: (row) => String(counts[row]),
        frameAnchor: "right",
        dx: 36,
      }),
      Plot.text(["Sent"], { frameAnchor: "top-right", dx: 36, dy: -19 }),
    ],
  });
}

/** A turn's column is shared equally among its messages. */
function stripsOf(turns: PlayedTurn[], played: PlayedTurn, row: number): Strip[] {
  const keepApart = turns.length <= FEW_TURNS;
  const saidIn = turnsOfMessages(turns, played);
  const sent = new Set(placesSent(played));
  const own = turns.indexOf(played) + 1;
  const strips: Strip[] = [];
  for (let place = 0; place < played.messagesBefore + played.arrived.length; place++) {
    // A greeting is drawn as a part of its session's first turn.
    const turn = place < played.messagesBefore ? saidIn[place] || saidIn.find(Boolean)! : own;
    const { messagesBefore, arrived } = turns[turn - 1]!;
    const first = saidIn[messagesBefore - 1] === 0 ? 0 : messagesBefore;
    const width = 1 / (messagesBefore - first + arrived.length + 1);
    const x1 = turn - 0.5 + (place - first) * width;
    const open = strips.at(-1);
    // In a long run a cell would be too thin to see, so neighbours are drawn as one strip.
    const isThin = open && open.x2 - open.x1 < turns.length / 150;
    if (
      !keepApart &&
      open &&
      Math.abs(open.x2 - x1) < 1e-6 &&
      (open.isSent === sent.has(place) || isThin)
    ) {
      Object.assign(open, { x2: x1 + width, isSent: open.isSent || sent.has(place) });
    } else strips.push({ x1, x2: x1 + width, row, isSent: sent.has(place) });
  }
  return strips;
}
