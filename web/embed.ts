// `window.eddy` by messages, for the page that embeds this one and for no other.
import type { PageApi } from "./page_api.js";

export const isEmbedded = window !== parent;

const LEAST_MILLISECONDS = 16;

export function answerMessages(api: PageApi): void {
  let timer = 0;

  /** Sends the measures this often while they change. Zero stops them. */
  function watch(send: (message: object) => void, milliseconds = 100): void {
    clearInterval(timer);
    if (!(milliseconds > 0)) return;
    let last = "";
    timer = window.setInterval(
      async () => {
        const measures = await api.measures();
        if (JSON.stringify(measures) !== last) send({ event: "measures", measures });
        last = JSON.stringify(measures);
      },
      Math.max(milliseconds, LEAST_MILLISECONDS),
    );
  }

  addEventListener("message", async ({ source, origin, data }) => {
    if (source !== parent || data?.type !== "eddy" || typeof data.method !== "string") return;
    const send = (message: object) =>
      parent.postMessage({ type: "eddy", ...message }, origin === "null" ? "*" : origin);
    const { id, method, args = [] } = data;
    const methods = new Map(Object.entries({ ...api, ready: () => api.ready, watch: watch.bind(null, send) }));
    try {
      const call = methods.get(method) as ((...values: unknown[]) => unknown) | undefined;
      if (!call) throw new Error(`There is no method "${method}". There are ${[...methods.keys()].join(", ")}.`);
      send({ id, result: await call(...args) });
    } catch (error) {
      send({ id, error: (error as Error).message });
    }
  });
  // It holds nothing, so it can go to a parent whose origin is not yet known.
  api.ready.then(
    () => parent.postMessage({ type: "eddy", event: "ready" }, "*"),
    () => {},
  );
}
