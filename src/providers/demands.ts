// What a server demands of a request, as far as its refusals tell.
import type { ModelError } from "../core/errors.ts";
import { figure } from "../core/words.ts";
import { OUT_OF_ROOM } from "./error-answers.ts";
import type { OptionalField } from "./protocol.ts";

/** The tokens that a model which thinks may write on top of the reply limit. */
export const REASONING_ROOM = 4096;
const LEAST_ROOM = 256;
const USUAL_LEAST_LIMIT = 16;
const REASONING_PROBE_LIMIT = 64;

export interface Demands {
  refused: OptionalField[];
  leastLimit: number;
  /** The tokens that reasoning is given. It is 0 until the model is known to think. */
  room: number;
}

export interface Refusal {
  error: ModelError;
  /** The demands that the refused request already met. */
  tried: Demands;
  limit: number;
  /** A probe only has its prompt counted, and wants no reply. */
  isProbe: boolean;
}

/** How to change a request so that the server will take it. */
export interface Adjustment {
  change: Partial<Demands>;
  /** What to tell the user, after the model's name. */
  notice?: string;
}

const NAMES_LIMIT = /max_\w*tokens|num_predict|(output|completion) tokens|in the completion/i;
const TOO_HIGH = /too (large|high)|at most|maximum|less than|exceed|between|range|<=/i;
const LEAST = /(>=|at least|minimum(?: value)?(?: of| is|:)?|or equal to|greater than) ?(\d+)/i;
const OPTIONAL: [OptionalField, RegExp][] = [
  ["stream_options", /stream_options|include_usage/],
  ["max_tokens", /max_tokens.*(support|use|deprecat).*max_completion_tokens/i],
  ["temperature", /temperature/i],
];

/** Gives undefined if the refusal names nothing new to try. */
export function adjustmentFor(refusal: Refusal): Adjustment | undefined {
  const { error, tried, limit, isProbe } = refusal;
  const said = error.message;
  // A rate limit may speak of tokens too, but it is no fault of the request.
  if (error.retryAfterMs !== undefined) return undefined;

  // Some servers refuse a limit that might not fit, however little the model would write.
  if (!isProbe && tried.room > LEAST_ROOM && NAMES_LIMIT.test(said) && TOO_HIGH.test(said)) {
    return { change: { room: tried.room / 2 } };
  }
  if (error.failure === "overflow" || error.failure === "broken") return undefined;

  const [field] =
    OPTIONAL.find(([name, named]) => named.test(said) && !tried.refused.includes(name)) ?? [];
  if (field) {
    const notice = "refuses temperature 0, so it runs without it, and its replies may vary.";
    const change = { refused: [...tried.refused, field] };
    return field === "temperature" ? { change, notice } : { change };
  }

  const leastLimit = leastLimitIn(refusal);
  if (leastLimit <= limit) return undefined;
  const notice = `needs a higher limit, so each ${isProbe ? "probe" : "request"} allows it`;
  return { change: { leastLimit }, notice: `${notice} ${figure(leastLimit)} tokens.` };
}

/** A server that cannot be asked for counts in a stream still gives them with a whole reply. */
export function adjustmentForCounts({ refused }: Demands): Adjustment | undefined {
  if (!refused.includes("stream_options") || refused.includes("stream")) return undefined;
  const notice = "gives no counts in a stream, so its replies come whole.";
  return { change: { refused: [...refused, "stream"] }, notice };
}

function leastLimitIn({ error: { message }, limit, isProbe }: Refusal): number {
  if (OUT_OF_ROOM.test(message)) {
    if (!isProbe) return 0;
    return limit < REASONING_PROBE_LIMIT ? REASONING_PROBE_LIMIT : REASONING_ROOM;
  }
  if (!NAMES_LIMIT.test(message)) return 0;
  // A proxy that turns Claude's thinking on wants a limit above a budget that it does not name.
  if (/budget_tokens/.test(message)) return REASONING_ROOM;
  const [, bound, least] = LEAST.exec(message) ?? [];
  return least ? Number(least) + Number(bound === "greater than") : USUAL_LEAST_LIMIT;
}
