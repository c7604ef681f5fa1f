// Ctrl-C, SIGTERM and SIGHUP. Left alone they end the process at once, which is right unless there is something to keep.

import { constants } from "node:os";
import { setImmediate } from "node:timers/promises";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** The command line ends by this signal once it has said so. */
export class Interrupted extends Error {
  constructor(readonly signal: NodeJS.Signals) {
    super(`Stopped by ${signal}.`);
  }
}

/** While `work` runs, a signal aborts `stop` instead. A second one ends the process. */
export async function holdingSignals<T>(work: (stop: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  function abort(signal: NodeJS.Signals) {
    if (controller.signal.aborted) process.exit(128 + constants.signals[signal]);
    controller.abort(new Interrupted(signal));
  }
  for (const signal of SIGNALS) process.on(signal, abort);
  try {
    const result = await work(controller.signal);
    // Node tells of a signal after all else that is due, and drops it if no one listens by then.
    await setImmediate();
    controller.signal.throwIfAborted();
    return result;
  } finally {
    for (const signal of SIGNALS) process.off(signal, abort);
  }
}
