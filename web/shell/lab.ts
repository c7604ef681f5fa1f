// What the parts of the page around the canvas know of the app, and how they keep up with it.
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Core } from "../core.js";
import type { FrameLoop } from "../frame_loop.js";
import type { PageApi } from "../page_api.js";

export interface Lab {
  api: PageApi;
  core: Core;
  loop: FrameLoop;
}

export interface Reading {
  name: string;
  /** Null if it is not finite. */
  value: number | null;
  unit: string;
}

/** The frame on show. */
export interface Moment {
  step: number;
  time: number;
  dt: number;

  notice: string;
  measures: Reading[];
}

/** The app has already shown what went wrong. */
export const shown = (): void => {};

/** Asks after a frame, but at most so often, and once more when frames stop. The answer is JSON text. */
export function useReport<T>({ loop }: Lab, ask: () => string, milliseconds: number): T {
  const [text, setText] = useState(ask);
  useEffect(() => {
    let [isResting, isStale, isOver] = [false, false, false];
    function refresh() {
      isStale = isResting;
      if (isResting || isOver) return;
      isResting = true;
      setText(ask());
      setTimeout(() => {
        isResting = false;
        if (isStale) refresh();
      }, milliseconds);
    }
    refresh();
    loop.addEventListener("frame", refresh);
    return () => {
      isOver = true;
      loop.removeEventListener("frame", refresh);
    };
  }, []);
  return useMemo(() => JSON.parse(text), [text]);
}

/** For an answer that the simulation's thread gives. Asking wakes the page, so it asks only when `inputs` change. */
export function useAnswer<T>(ask: () => Promise<T>, inputs: unknown[]): T | undefined {
  const [answer, setAnswer] = useState<T>();
  const asking = useRef({ isBusy: false, next: undefined as typeof ask | undefined }).current;
  async function catchUp() {
    asking.isBusy = true;
    for (let next = asking.next; next; next = asking.next) {
      asking.next = undefined;
      await next().then(setAnswer, shown);
    }
    asking.isBusy = false;
  }
  useEffect(() => {
    asking.next = ask;
    if (!asking.isBusy) catchUp();
  }, inputs);
  return answer;
}
