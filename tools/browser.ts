import puppeteer from "puppeteer-core";
import type { Browser } from "puppeteer-core";
import { findProgram } from "./servers/programs.ts";

export const BROWSERS = ["chromium", "firefox"] as const;

/** Starts a browser that is installed on this machine, with no window. */
export function launchBrowser(name: (typeof BROWSERS)[number] = "chromium"): Promise<Browser> {
  if (name === "firefox") {
    const executablePath = process.env.FIREFOX ?? findProgram("firefox-esr");
    return puppeteer.launch({ browser: "firefox", executablePath });
  }
  // Chromium's sandbox cannot start as root, or in most containers.
  const executablePath = process.env.CHROMIUM ?? findProgram("chromium");
  return puppeteer.launch({ executablePath, args: ["--no-sandbox"] });
}
