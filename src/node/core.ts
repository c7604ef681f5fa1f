// Loads the WebAssembly core.
import { connect, type NodeCore } from "../bridge/contract.js";

export type Core = NodeCore & { stopThreads(): void };

/** A fresh instance, with its workers already started, since a running step cannot wait for one. */
export async function loadCore(threads = 1): Promise<Core> {
  const { default: create } = await import(new URL("./eddy-core.js", import.meta.url).href);
  const instance = await create({ workers: threads - 1 });
  return { ...connect<NodeCore>(instance), stopThreads: () => instance.PThread.terminateAllThreads() };
}
