import { join } from "node:path";
import envPaths from "env-paths";

/** A folder in the user's own cache, for what can be lost without harm. */
export function cacheFolder(name: string): string {
  return join(process.env.HISTORY_LAB_CACHE || envPaths("history-lab", { suffix: "" }).cache, name);
}
