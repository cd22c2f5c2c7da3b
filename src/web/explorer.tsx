// The first screen: a mode and a turn are picked, and the conversation and the chart both follow.
import type { ComponentChildren, VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { ComparedMode } from "../analysis/comparison.ts";
import { turnsAndAsks } from "../analysis/result.ts";
import { colourOf } from "../report/charts/plot.ts";
import { tellingTurn } from "../report/one-screen/replies.ts";
import { ChartPanel } from "./chart-panel.tsx";
import { Conversation } from "./conversation.tsx";
import { ModeCards } from "./mode-cards.tsx";
import type { Shown } from "./shown.ts";
import { TurnBar } from "./turn-bar.tsx";
import { WhatIf } from "./what-if.tsx";

/** What the reader is looking at. */
export interface View {
  modes: ComparedMode[];
  picked: ComparedMode;
  turn: number;
}

interface Props {
  shown: Pick<Shown, "comparison" | "recorded" | "tariff">;
  /** The mode and the turn to open at. If either is not given, the most telling one is chosen. */
  opensAt?: { mode?: string; turn?: number };
  /** What goes beside the conversation, in place of the chart and "What if". */
  beside?(view: View): VNode | null;
  /** The mode that is being played. Its newest turn is shown, until the reader picks another. */
  following?: string;
  /** What goes under the conversation. */
  children?: ComponentChildren;
}

export function Explorer({
  shown: { comparison, recorded, tariff },
  opensAt,
  beside,
  following,
  children,
}: Props): VNode {
  const [whatIf, setWhatIf] = useState<ComparedMode>();
  const [pickedAt, pick] = useState<number>();
  /**
   * The turn that the reader picked. It is forgotten once the conversation is no longer `length`
   * turns long.
   */
  const [moved, move] = useState<{ turn: number; length: number }>();

  const played = comparison.modes;
  const known = useMemo(() => [...played, ...comparison.predicted], [comparison]);
  const modes = useMemo(() => (whatIf ? [...known, whatIf] : known), [known, whatIf]);
  const opening = useMemo(
    () => (played.length > 0 ? openingView(known, opensAt) : undefined),
    [known],
  );
  const picked =
    modes[pickedAt ?? -1] ?? played.find(({ mode }) => mode === following) ?? opening?.mode;
  const turns = picked ? turnsAndAsks(picked.result).length : 0;
  const length = picked?.run.scenario.turns.length ?? 0;
  const usual = following || picked?.run.kind === "chat" ? turns : (opening?.turn ?? 1);
  const turn = Math.min(turns, moved?.length === length ? moved.turn : usual);
  const peers = played.filter(({ setup }) => setup === picked?.setup);
  const base = peers.find(({ mode }) => mode === "all") ?? peers[0];
  const chartAndWhatIf = (view: View): VNode | undefined =>
    base && (
      <>
        <ChartPanel {...view} />
        <WhatIf
          base={base}
          tariff={tariff}
          onPredict={(prediction, isAsked) => {
            setWhatIf(prediction);
            if (isAsked) pick(prediction ? known.length : undefined);
          }}
        />
      </>
    );
  const aside = picked && (beside ?? chartAndWhatIf)({ modes, picked, turn });

  return (
    <div
      class="explorer"
      style={{ "--picked": picked ? colourOf(modes.indexOf(picked)) : "var(--accent)" }}
    >
      {picked && <ModeCards modes={modes} picked={picked} onPick={pick} />}
      <div class="card talk" role="group" aria-label="The conversation">
        {picked && (
          <TurnBar mode={picked} turn={turn} onMove={(to) => move({ turn: to, length })} />
        )}
        {picked ? (
          <Conversation mode={picked} turn={turn} recorded={recorded} />
        ) : (
          <div class="messages" />
        )}
        {children}
      </div>
      {aside && <div class="beside">{aside}</div>}
    </div>
  );
}

/** The most telling view is of a mode that sends some history, at a turn where that is not enough. */
function openingView(
  modes: ComparedMode[],
  given: Props["opensAt"] = {},
): { mode: ComparedMode; turn: number } {
  const { turn = tellingTurn(modes) } = given;
  const named = modes.find(({ mode }) => mode === given.mode);
  if (named) return { mode: named, turn };
  const drops = modes.filter(({ result }) => turnsAndAsks(result)[turn - 1]?.messagesDropped);
  const forgets = drops.filter(({ result }) => turnsAndAsks(result)[turn - 1]?.factsSent === false);
  const dearest = (forgets.length > 0 ? forgets : drops).toSorted(
    (a, b) => (b.costTokens ?? 0) - (a.costTokens ?? 0),
  );
  const plain = dearest.find(({ mode }) => !mode.includes("+")) ?? dearest[0];
  return { mode: plain && !plain.isPredicted ? plain : modes[0]!, turn };
}
