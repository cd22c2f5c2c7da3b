import type { Fields } from "./fields.ts";

/** When a message was written or a request was made, in milliseconds since 1970, if it says. */
export function timeOf(message: Fields): number | undefined {
  const { timestamp, created_at, create_time, createdAt, created, time } = message;
  const started = message.startTime ?? message.start_time;
  const logged = time ?? message.ts ?? message["@timestamp"];
  const stamp = started ?? timestamp ?? created_at ?? create_time ?? createdAt ?? created ?? logged;
  if (typeof stamp !== "string" && typeof stamp !== "number") return undefined;
  // Only the ISO form is taken, since 01/02 may be January or February.
  if (/^\d{4}-\d\d-\d\d[T ]\d/.test(String(stamp))) return Date.parse(String(stamp)) || undefined;

  // A number counts seconds, or thousandths, millionths or billionths of one. Just one of those
  // makes it a date in this century.
  const readings = [1e3, 1, 1e-3, 1e-6].map((scale) => Math.round(Number(stamp) * scale));
  return readings.find((ms) => ms >= Date.UTC(2000, 0) && ms < Date.UTC(2100, 0));
}
