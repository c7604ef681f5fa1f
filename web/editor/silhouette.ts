// An image's silhouette as one solid polygon, with its pieces and holes.
import { contours } from "d3-contour";
import simplify from "simplify-js";
import type { Point } from "../../src/bridge/contract.js";
import type { Lab } from "../lab.js";
import { itemsOf } from "./items.js";

/** The image is traced at this many pixels across. */
const TRACED = 256;
const MOST_RINGS = 60;
const MOST_CORNERS = 400;

async function pixelsOf(file: File): Promise<ImageData> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  try {
    await image.decode();
  } catch {
    throw new Error(`${file.name} is not an image that this browser can read.`);
  } finally {
    URL.revokeObjectURL(image.src);
  }
  const [width = 1, height = 1] = [image.width, image.height].map((side) =>
    Math.ceil((TRACED * side) / Math.max(image.width, image.height)),
  );
  const pen = Object.assign(document.createElement("canvas"), { width, height }).getContext(
    "2d",
  ) as CanvasRenderingContext2D;
  pen.drawImage(image, 0, 0, width, height);
  return pen.getImageData(0, 0, width, height);
}

/** From 0 to 1: a pixel's opacity or, in an opaque image, how far its colour is from the usual one round the edge. */
function solidityOf({ data, width, height }: ImageData): number[] {
  const pixels = Array.from({ length: width * height }, (_, k) => [...data.subarray(4 * k, 4 * k + 4)]);
  if (pixels.filter(([, , , alpha = 0]) => alpha < 128).length > pixels.length / 50)
    return pixels.map(([, , , alpha = 0]) => alpha / 255);
  const edge = pixels.filter((_, k) => k < width || k >= width * (height - 1) || (k + 1) % width < 2);
  const background = [0, 1, 2].map(
    (channel) => edge.map((pixel) => pixel[channel] ?? 0).sort((a, b) => a - b)[edge.length >> 1] ?? 0,
  );
  const distances = pixels.map((pixel) =>
    Math.hypot(...background.map((value, channel) => value - (pixel[channel] ?? 0))),
  );
  const furthest = distances.reduce((a, b) => Math.max(a, b), 60);
  return distances.map((distance) => distance / Math.min(furthest, 200));
}

/** It is centred on `place`, or as near as keeps all of it in the domain. */
export async function addSilhouette(lab: Lab, file: File, place?: Point): Promise<void> {
  if (!lab.scene.schema.roles.solid)
    throw new Error("This scene's engine cannot have solids. Try the plume or the sandbox.");
  const image = await pixelsOf(file);
  const traced = contours()
    .size([image.width, image.height])
    .contour(solidityOf(image), 0.5)
    .coordinates.flat()
    .map((ring) => ring.map(([x = 0, y = 0]) => ({ x, y })))
    .filter((ring) => ring.length > 16)
    .sort((a, b) => b.length - a.length)
    .slice(0, MOST_RINGS);
  const simplified = (tolerance: number) =>
    traced.map((ring) => simplify(ring, tolerance, true).slice(1)).filter((ring) => ring.length > 2);
  let rings = simplified(0.5);
  for (let tolerance = 1; rings.flat().length > MOST_CORNERS; tolerance *= 1.5) rings = simplified(tolerance);
  if (rings.length === 0) throw new Error(`${file.name} has no shape that stands out from its background.`);

  const [width, height] = lab.scene.size;
  const scale = 0.5 * Math.min(width / image.width, height / image.height);
  const brief = (value: number) => Number(value.toPrecision(3));
  const within = (side: number, pixels: number, wanted = side / 2) =>
    brief(Math.min(Math.max(wanted, (scale * pixels) / 2), side - (scale * pixels) / 2));
  const [points, ...outlines] = rings.map((ring) =>
    ring.map(({ x, y }) => [brief(scale * (x - image.width / 2)), brief(scale * (image.height / 2 - y))]),
  );
  const solid = {
    role: "solid",
    shape: "polygon",
    x: within(width, image.width, place?.[0]),
    y: within(height, image.height, place?.[1]),
    points,
    outlines: outlines.length > 0 ? outlines : undefined,
  };
  const problem = lab.edit((document) => Object.assign(document, { items: [...itemsOf(document), solid] }));
  if (problem) throw new Error(problem);
}
