// The frame on show at any size, with its lettering.
import { encode as encodePng } from "fast-png";
import { brief } from "../../src/bridge/brief.js";
import { type ExportOptions, InputError, type Legend, type Rect } from "../../src/bridge/contract.js";
import type { Lab } from "../lab.js";

/** Lettering is laid out as for a picture this high. */
const LAYOUT_HEIGHT = 640;
const BOX = { width: 200, height: 54, margin: 10 };
const FOOT = BOX.height + 2 * BOX.margin;

export function checkRange(name: string, value: number, least: number, most: number): number {
  if (value >= least && value <= most) return value;
  throw new InputError(`${name} is ${value}, but it must be from ${least} to ${most}.`);
}

function write(
  pen: CanvasRenderingContext2D,
  text: string,
  x: number,
  y: number,
  align: CanvasTextAlign,
  font = "13px",
): void {
  Object.assign(pen, { font: `${font} Inter, system-ui, sans-serif`, textAlign: align, fillStyle: "#edf0f7" });
  pen.fillText(text, x, y);
}

function drawBox(pen: CanvasRenderingContext2D, x: number, y: number, width: number, height: number): void {
  pen.fillStyle = "#171b26e8";
  pen.beginPath();
  pen.roundRect(x, y, width, height, 10);
  pen.fill();
}

function drawLegend(
  pen: CanvasRenderingContext2D,
  { label, unit, low, high, bands }: Legend,
  x: number,
  y: number,
): void {
  const [left, right] = [x + 12, x + BOX.width - 12];
  drawBox(pen, x, y, BOX.width, BOX.height);
  const thickness = (bands.length > 1 ? 12 : 8) / bands.length;
  for (const [band, colors] of bands.entries()) {
    const gradient = pen.createLinearGradient(left, 0, right, 0);
    for (const [k, color] of colors.entries())
      gradient.addColorStop(k / (colors.length - 1), `#${color.toString(16).padStart(6, "0")}`);
    pen.fillStyle = gradient;
    pen.fillRect(left, y + 27 + thickness * (band - bands.length / 2), right - left, thickness);
  }
  write(pen, unit ? `${label} (${unit})` : label, left, y + 17, "left");
  write(pen, brief(low, 3), left, y + 46, "left");
  write(pen, brief(high, 3), right, y + 46, "right");
}

/** Lettering goes in the margin at the side or the foot. Only a picture that leaves no margin at all is written over. */
function roomAround(places: Rect[], width: number, height: number): "side" | "foot" | "none" | "cramped" {
  const [right, bottom] = [
    Math.max(...places.map((at) => at.x + at.width)),
    Math.max(...places.map((at) => at.y + at.height)),
  ];
  if (width - right >= BOX.width + 2 * BOX.margin) return "side";
  if (height - bottom >= FOOT) return "foot";
  return (width - right < 1 && height - bottom < 1) || height < 3 * FOOT ? "none" : "cramped";
}

export class Painter {
  readonly canvas = document.createElement("canvas");
  readonly #pen: CanvasRenderingContext2D;
  /** The height of the strip that is kept clear for lettering. */
  #foot = 0;

  constructor(
    readonly lab: Lab,
    readonly options: ExportOptions,
  ) {
    this.canvas.width = checkRange("The width", options.width ?? 1280, 16, 16384);
    this.canvas.height = checkRange("The height", options.height ?? 720, 16, 16384);
    this.#pen = this.canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  }

  paint(): void {
    const [pen, { width, height }] = [this.#pen, this.canvas];
    const ratio = Math.max(1, Math.min(width, height) / LAYOUT_HEIGHT);
    const { pixels, panes } = this.lab.core.capture(width, height, ratio, this.#foot);
    const [across, down] = [width / ratio, height / ratio];
    const legends = panes
      .flatMap(({ legend }) => (this.options.legend && legend) || [])
      .filter((legend, k, all) => all.findIndex((other) => JSON.stringify(other) === JSON.stringify(legend)) === k);
    const room = roomAround(
      panes.map(({ place }) => place),
      across,
      down,
    );
    if (room === "cramped" && this.#foot === 0 && (legends.length > 0 || this.options.clock)) {
      this.#foot = FOOT;
      this.paint();
      return;
    }
    const image = pen.createImageData(width, height);
    for (let row = 0; row < height; row++)
      image.data.set(pixels.subarray(4 * width * row, 4 * width * (row + 1)), 4 * width * (height - 1 - row));
    for (let alpha = 3; alpha < image.data.length; alpha += 4) image.data[alpha] = 255;
    pen.putImageData(image, 0, 0);

    pen.setTransform(ratio, 0, 0, ratio, 0, 0);
    for (const { label, place } of panes) write(pen, label, place.x, place.y - 9, "left", "600 16px");
    for (const [k, legend] of legends.entries()) {
      const [column, row] = room === "side" ? [1, k + 1] : [k + 1, 1];
      drawLegend(pen, legend, across - column * (BOX.width + BOX.margin), down - row * (BOX.height + BOX.margin));
    }
    if (this.options.clock) {
      const [{ time, dt }, x, y] = [this.lab.moment, 0, room === "foot" ? down - FOOT + 11 : 0];
      const text = `t = ${time.toFixed(Math.min(Math.max(Math.ceil(-Math.log10(dt)), 0), 9))}`;
      drawBox(pen, x + BOX.margin, y + BOX.margin, 24 + 8.6 * text.length, 32);
      write(pen, text, x + BOX.margin + 12, y + BOX.margin + 22, "left", "600 16px");
    }
  }

  png(link: string): Uint8Array {
    const { width, height, data } = this.#pen.getImageData(0, 0, this.canvas.width, this.canvas.height);
    return encodePng({ width, height, data, text: { Software: "Eddy", Source: link } });
  }
}

export const loadLettering = (): Promise<unknown> =>
  Promise.allSettled(["13px Inter", "600 16px Inter"].map((font) => document.fonts.load(font)));

export async function exportPicture(lab: Lab, options: ExportOptions): Promise<Blob> {
  const painter = new Painter(lab, options);
  await Promise.all([loadLettering(), lab.api.status()]);
  painter.paint();
  return new Blob([painter.png(await lab.linkToRun()) as BlobPart], { type: "image/png" });
}
