/** Unlike Promise.all, it leaves nothing running when it throws. */
export async function settled(tasks: Promise<void>[]): Promise<void> {
  for (const outcome of await Promise.allSettled(tasks)) {
    if (outcome.status === "rejected") throw outcome.reason;
  }
}
