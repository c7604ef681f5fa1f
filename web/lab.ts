import type { JsonObject, Moment, PageCore, Point, Rect, SceneInfo, Setting, Value } from "../src/bridge/contract.js";
import { canvas } from "./elements.js";
import { FrameLoop } from "./frame_loop.js";
import type { PageApi } from "./page_api.js";

/** For a failure that the app has already shown. */
export const shown = (): void => {};

/** The app, as the rest of the page sees it. It sends a "scene" event when the scene has changed. */
export class Lab extends EventTarget {
  readonly loop: FrameLoop;
  /** Settles once the run has reached the moment that its link names. */
  arrival: Promise<unknown> = Promise.resolve();
  #scene: SceneInfo | undefined;

  constructor(
    readonly core: PageCore,
    readonly api: PageApi,
  ) {
    super();
    this.loop = new FrameLoop(core);
  }

  noteNewScene(): void {
    this.#scene = undefined;
    queueMicrotask(() => this.dispatchEvent(new Event("scene")));
  }

  get scene(): SceneInfo {
    this.#scene ??= this.core.scene();
    return this.#scene;
  }

  get moment(): Moment {
    return this.core.moment();
  }

  setting(key: string): Setting | undefined {
    return this.scene.settings.find((each) => each.key === key);
  }

  value(key: string): number | string | undefined {
    return this.setting(key)?.value;
  }

  /** In the scene's units, of a point of the window. */
  placeOf({ clientX, clientY }: MouseEvent): Point | undefined {
    const [{ picture, ...others }, corner] = [this.core.controls(), canvas.getBoundingClientRect()];
    const [x, y] = [clientX - corner.x, clientY - corner.y];
    const isUnder = ([name, pane]: [string, Rect]) =>
      /^picture\d$/.test(name) && Math.min(x - pane.x, y - pane.y, pane.x + pane.width - x, pane.y + pane.height - y) > 0;
    const pane = Object.entries(others).find(isUnder)?.[1] ?? picture;
    const scale = this.scene.size[1] / (pane?.height ?? 1);
    return pane && [scale * (x - pane.x), scale * (pane.y + pane.height - y)];
  }

  /** Settles when the scene stands at step 0. */
  load(source: string): Promise<void> {
    return this.loop.request((loaded) => {
      this.arrival = this.loop.request<void>((arrived) => this.core.load(source, loaded, arrived)).catch(shown);
      if (matchMedia("(prefers-reduced-motion: reduce)").matches) this.core.holdStill();
    });
  }

  set(key: string, value: Value): void {
    this.loop.request<void>((done) => this.core.set(key, String(value), done)).catch(shown);
  }

  /** Changes a copy of the scene's document. Gives what is wrong with the result, or else takes it and gives "". */
  edit(change: (document: JsonObject) => void): string {
    const document = this.core.scene().document;
    change(document);
    return this.replace(JSON.stringify(document));
  }

  replace(text: string): string {
    this.loop.wake();
    try {
      this.core.edit(text);
      return "";
    } catch (error) {
      return (error as Error).message;
    }
  }

  undo(back: boolean): void {
    this.core.undo(back);
    this.loop.wake();
  }
}
