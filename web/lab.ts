import type {
  FrameInfo,
  JsonObject,
  PageCore,
  PaneReadings,
  Point,
  Rect,
  SceneInfo,
  Setting,
  Value,
} from "../src/bridge/contract.js";
import { fullLink, keepInHistory } from "./address.js";
import { canvas } from "./elements.js";
import { FrameLoop } from "./frame_loop.js";
import { couldNotDownload } from "./notices.js";
import type { PageApi } from "./page_api.js";

/** The frame on show, with the readings of its chosen pane. */
export type Moment = FrameInfo & PaneReadings;

/** With this in front, a key is Eddy's own, whatever the scene's variables are called. */
const OWN = "eddy.";

/** For a failure that the app has already shown. */
export const shown = (): void => {};

/** The app, as the rest of the page sees it. It sends a "scene" event when the scene has changed. */
export class Lab extends EventTarget {
  readonly loop: FrameLoop;
  /** Settles once the run has reached the moment that its link names. */
  arrival: Promise<unknown> = Promise.resolve();
  #scene: SceneInfo | undefined;
  #laterPart: Promise<void> | undefined;
  #hasLaterPart = false;
  #loads = 0;

  constructor(
    readonly core: PageCore,
    readonly api: PageApi,
    readonly joinLaterPart: () => Promise<void>,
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
    const frame = this.core.frame();
    return { ...frame, ...(frame.panes[frame.chosen] as PaneReadings) };
  }

  /** By its key as a user would type it. */
  setting(key: string): Setting | undefined {
    const { settings } = this.scene;
    return (
      settings.find((each) => each.key === key) ?? settings.find((each) => !each.isVariable && OWN + each.key === key)
    );
  }

  /** Of one of Eddy's own keys, as for `set`. */
  value(key: string): number | string | undefined {
    return this.setting(OWN + key)?.value;
  }

  /** It changes whenever the flow would. */
  get physics(): string {
    const { document, settings, openings } = this.scene;
    const values = settings.filter(({ effect }) => effect !== "view").map(({ value }) => value);
    return JSON.stringify([openings, values, { ...document, parameters: undefined }]);
  }

  /** The link for someone else: without what this user happens to have open. */
  get plainLink(): string {
    const keys = ["dock", "ui", "present", ...(this.value("tool") === "inspect" ? ["tool"] : [])];
    const starts = keys.map((key) => `${this.setting(OWN + key)?.key}=`);
    const isKept = (pair: string) => !starts.some((start) => pair.startsWith(start));
    return fullLink(this.scene.link.split("&").filter(isKept).join("&"));
  }

  /** With all that was done to the run. It opens paused at the frame on show, or else plays from the start. */
  async linkToRun({ pane, isAtFrame = true }: { pane?: number; isAtFrame?: boolean } = {}): Promise<string> {
    return fullLink(await this.loop.request<string>((done) => this.core.linkToRun(pane, isAtFrame, done)));
  }

  fieldNames({ pane, areForStages = false }: { pane?: number; areForStages?: boolean } = {}): Promise<string[]> {
    return this.loop.request((done) => this.core.fieldNames(pane, areForStages, done));
  }

  /** Back to step 0, with the strokes that were made if the run still knows them. */
  async rewind(): Promise<void> {
    await this.api.runUntil(0).catch(shown);
    if (this.moment.step > 0) await this.api.reset();
  }

  /** In the scene's units, of a point of the window. */
  placeOf({ clientX, clientY }: MouseEvent): Point | undefined {
    if (this.scene.depth > 0) return undefined;
    const [{ picture, ...others }, corner] = [this.core.controls(), canvas.getBoundingClientRect()];
    const [x, y] = [clientX - corner.x, clientY - corner.y];
    const isUnder = ([name, pane]: [string, Rect]) =>
      /^picture\d$/.test(name) &&
      Math.min(x - pane.x, y - pane.y, pane.x + pane.width - x, pane.y + pane.height - y) > 0;
    const pane = Object.entries(others).find(isUnder)?.[1] ?? picture;
    const scale = this.scene.size[1] / (pane?.height ?? 1);
    return pane && [scale * (x - pane.x), scale * (pane.y + pane.height - y)];
  }

  /** Opens a scene so that Back leads to the one before. */
  open(source: string): Promise<void> {
    return keepInHistory(() => this.load(source));
  }

  restoreDefaults(): void {
    this.core.restoreDefaults();
    this.loop.wake();
  }

  /** Downloads the part of the program that runs 3D scenes and checks, if that has not been done. */
  loadLaterPart(): Promise<void> {
    this.#laterPart ??= this.joinLaterPart().then(
      () => {
        this.#hasLaterPart = true;
      },
      (error) => {
        this.#laterPart = undefined;
        couldNotDownload();
        throw error;
      },
    );
    return this.#laterPart;
  }

  /** Settles when the scene stands at step 0. */
  load(source: string): Promise<void> {
    const number = ++this.#loads;
    if (!this.#hasLaterPart && this.core.needsLaterPart(source)) {
      const loaded = this.loadLaterPart().then(() => (number === this.#loads ? this.load(source) : undefined));
      const waiting: Promise<unknown> = loaded.then(() => this.arrival !== waiting && this.arrival, shown);
      this.arrival = waiting;
      return loaded;
    }
    return this.loop.request((loaded) => {
      this.arrival = this.loop.request<void>((arrived) => this.core.load(source, loaded, arrived)).catch(shown);
      if (matchMedia("(prefers-reduced-motion: reduce)").matches) this.core.holdStill();
    });
  }

  set(key: string, value: Value): void {
    this.loop.request<void>((done) => this.core.set(OWN + key, String(value), done)).catch(shown);
  }

  /** Gives what is wrong with a value, or else takes it and gives "". */
  change({ key }: Setting, value: Value): string {
    try {
      this.core.checkKey(key, String(value));
    } catch (error) {
      return (error as Error).message;
    }
    this.loop.request<void>((done) => this.core.set(key, String(value), done)).catch(shown);
    return "";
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
    const own = `scene=${this.scene.preset}`;
    keepInHistory(
      () => this.core.undo(back),
      (link) => !link.split("&").includes(own),
    );
    this.loop.wake();
  }
}
