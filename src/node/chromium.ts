import { type Browser, chromium } from "playwright-core";
import which from "which";
import { RunError } from "../bridge/contract.js";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];
// It draws in software, so that a picture is the same on any machine; and it has no need of a network.
const FLAGS = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
];

/** The first on PATH, or else Playwright's own. */
export async function launchChromium(): Promise<Browser> {
  const executablePath = NAMES.map((name) => which.sync(name, { nothrow: true })).find(Boolean) ?? undefined;
  try {
    return await chromium.launch({ executablePath, args: FLAGS });
  } catch (error) {
    const cause = executablePath ? (error as Error).message : `None of ${NAMES.join(", ")} is on PATH.`;
    throw new RunError(`Cannot start Chromium. ${cause}`);
  }
}
