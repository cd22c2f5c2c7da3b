import packageJson from "../../../package.json" with { type: "json" };

/** The oldest version of Node that the lab runs on, such as "20.19". */
export const LEAST_NODE: string = packageJson.engines.node.replace(">=", "");

export function isRecentNode(version: string): boolean {
  return version.localeCompare(LEAST_NODE, "en", { numeric: true }) >= 0;
}
