// The textbook formula. With s = 35, u = 20 and a = 28, turns 1, 2 and 3 cost 55, 103 and 151
// tokens under `all`, and ten turns cost 2,710.

/** Sizes in tokens. Each includes the wrapper that the chat template puts around a message. */
export interface MeanSizes {
  /** The system text, plus the template's fixed part. */
  s: number;
  /** A user message. */
  u: number;
  /** A reply. */
  a: number;
}

/** How many of each kind of message were sent. */
export interface Counts {
  requests: number;
  users: number;
  replies: number;
}

/** Under `all`, turn t sends t user messages and t - 1 replies. */
export function sentAtTurn(t: number): Counts {
  return { requests: 1, users: t, replies: t - 1 };
}

/** Adding up turns 1 to T, with 1 + 2 + … + T = T(T+1)/2. This is where the square comes from. */
export function sentInTurns(T: number): Counts {
  return { requests: T, users: (T * (T + 1)) / 2, replies: (T * (T - 1)) / 2 };
}

/** With `sentInTurns`, this is T·s + u·T(T+1)/2 + a·T(T−1)/2. */
export function tokensOf({ requests, users, replies }: Counts, { s, u, a }: MeanSizes): number {
  return requests * s + users * u + replies * a;
}

/** The first turn whose prompt under `all`, s + t·u + (t−1)·a, is larger than the context. */
export function overflowTurn({ s, u, a }: MeanSizes, numCtx: number): number {
  return Math.max(1, Math.floor((numCtx - s + a) / (u + a)) + 1);
}

export function addCounts(all: Counts[]): Counts {
  const sum = (kind: keyof Counts): number => all.reduce((total, one) => total + one[kind], 0);
  return { requests: sum("requests"), users: sum("users"), replies: sum("replies") };
}
