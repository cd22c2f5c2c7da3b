import { Document } from "yaml";
import { usesReplyLines } from "../core/run/run.ts";
import type { Play, Run } from "../core/run/run.ts";
import { transcript } from "../core/run/transcript.ts";
import { visible } from "./formats/cells.ts";
import { describeSource } from "./source.ts";

/** A scenario file whose `reply` lines are what this play's history held. */
export function freezeScenario(run: Run, play: Play): string {
  const { title, about, system, facts, modes, maxReply } = run.scenario;
  const plainItems = (items?: string[][]): unknown =>
    items?.map((item) => (item.length > 1 ? item : item[0]));
  const answered = transcript(run, play).filter(({ record }) => !record.error);
  const turns = run.scenario.turns.map(({ user, session, reply, recall, expect }, index) => ({
    user,
    session,
    reply: usesReplyLines(run) ? reply : answered[index]?.reply?.text || undefined,
    recall: plainItems(recall),
    expect: expect && {
      ...expect,
      contains: plainItems(expect.contains),
      excludes: plainItems(expect.excludes),
    },
  }));
  const file = new Document({
    title,
    about,
    system: system || undefined,
    facts: facts || undefined,
    modes,
    maxReply,
    turns,
  });
  file.commentBefore = ` Frozen from a run under ${play.mode}. ${describeSource(run)}`.replace(
    /\p{Cc}/gu,
    " ",
  );
  const yaml = file.toString({
    defaultStringType: "QUOTE_DOUBLE",
    defaultKeyType: "PLAIN",
    doubleQuotedAsJSON: true,
  });
  // Inside double quotes, YAML reads these escapes back as the characters that they stand for.
  return visible(yaml);
}
