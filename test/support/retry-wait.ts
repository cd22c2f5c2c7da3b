import { vi } from "vitest";

/** Give it each notice. The timer that is set straight after a retry's notice then fires at once. */
export function skipRetryWait(notice: string) {
  if (!notice.startsWith("Retrying in")) return;
  const timers = vi.spyOn(globalThis, "setTimeout");
  timers.mockImplementationOnce((wake) => {
    timers.mockRestore();
    return setTimeout(wake);
  });
}
