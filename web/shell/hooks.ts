// How the parts of the page keep up with the app.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { SceneInfo } from "../../src/bridge/contract.js";
import { type Lab, type Moment, shown } from "../lab.js";

export function useScene(lab: Lab): SceneInfo {
  const [, setScene] = useState(lab.scene);
  useLayoutEffect(() => {
    const refresh = () => setScene(lab.scene);
    lab.addEventListener("scene", refresh);
    return () => lab.removeEventListener("scene", refresh);
  }, []);
  return lab.scene;
}

export const useMoment = (lab: Lab, milliseconds = 250): Moment => useReport(lab, () => lab.moment, milliseconds);
export const useIsPlaying = (lab: Lab): boolean => useReport(lab, () => lab.core.isPlaying(), 50);

/** Asks after a frame, but at most so often, and once more when frames stop. An equal answer renders nothing. */
export function useReport<T>({ loop }: Lab, ask: () => T, milliseconds: number): T {
  const [report, setReport] = useState(ask);
  useEffect(() => {
    let [isResting, isStale, isOver] = [false, false, false];
    function refresh() {
      isStale = isResting;
      if (isResting || isOver) return;
      isResting = true;
      const next = ask();
      setReport((last) => (JSON.stringify(last) === JSON.stringify(next) ? last : next));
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
  return report;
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
