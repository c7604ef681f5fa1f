import { type Callback, type Outcome, type PageCore, unwrap } from "../src/bridge/contract.js";

const POLL_MILLISECONDS = 4;
const USUAL_FRAME_SECONDS = 1 / 60;

/**
 * Runs the app's frames while it wants them, and sends a "frame" event after each. An idle page asks for none, and a
 * hidden one is given none.
 */
export class FrameLoop extends EventTarget {
  readonly #core: PageCore;
  #isScheduled = false;
  #isSeen = true;
  #lastTime: number | undefined;

  constructor(core: PageCore) {
    super();
    this.#core = core;
  }

  /** Off screen it runs no frames, and so takes no steps. */
  setSeen(isSeen: boolean): void {
    this.#isSeen = isSeen;
    this.#lastTime = undefined;
    this.wake();
  }

  wake(): void {
    if (this.#isScheduled || !this.#isSeen) return;
    this.#isScheduled = true;
    requestAnimationFrame((time) => {
      this.#isScheduled = false;
      const seconds = this.#lastTime === undefined ? USUAL_FRAME_SECONDS : (time - this.#lastTime) / 1000;
      const wantsMore = this.#core.runFrame(seconds);
      this.#lastTime = wantsMore ? time : undefined;
      if (wantsMore) this.wake();
      this.dispatchEvent(new Event("frame"));
    });
  }

  /** Sends a request and waits for its outcome. A timer moves it along, since frames may not come. */
  async request<T>(send: (done: Callback<T>) => void): Promise<T> {
    let timer = 0;
    const outcome = await new Promise<Outcome<T>>((resolve) => {
      send(resolve);
      timer = window.setInterval(() => this.#core.poll(), POLL_MILLISECONDS);
      this.wake();
    });
    clearInterval(timer);
    this.wake();
    return unwrap(outcome);
  }
}
