const RAVIS_FACTS = /^This user is named (\w+), and runs the (\w+) office network\.$/;

/**
 * Ravi's facts have two wordings, and lab folders and submissions may hold either. Both have the
 * same size and give the same key, so they are compared and hashed as one.
 */
export function comparableFacts(facts: string): string {
  return facts.replace(RAVIS_FACTS, "You are talking to $1, who runs the $2 office network.");
}
