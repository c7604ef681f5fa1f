// A scene file opens, an image, a mesh or an airfoil's coordinates become an obstacle, and arrays go to the Check dock.
import { fitAirfoil, isAirfoilFile, readAirfoil } from "../../src/bridge/airfoil_file.js";
import type { Point } from "../../src/bridge/contract.js";
import { isMeshName } from "../../src/bridge/mesh_name.js";
import { withMeshes } from "../../src/bridge/named_meshes.js";
import { isStageFile } from "../../src/bridge/stage_files.js";
import { MOST_SCENE_BYTES, mayBeScene, textOf } from "../../src/bridge/text_file.js";
import type { Dropped } from "../docks/check.js";
import { type Lab, shown } from "../lab.js";
import { showNotice } from "../notices.js";

const MOST_FILES = 500;

async function collect(entry: File | FileSystemEntry, found: Dropped[]): Promise<void> {
  if (found.length >= MOST_FILES) return;
  if (entry instanceof File) {
    found.push({ path: entry.name, file: entry });
  } else if (entry.isFile) {
    found.push({
      path: entry.fullPath,
      file: await new Promise((done, fail) => (entry as FileSystemFileEntry).file(done, fail)),
    });
  } else {
    // A folder is read a batch at a time.
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const next = () => new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    for (let batch = await next(); batch.length > 0 && found.length < MOST_FILES; batch = await next())
      for (const child of batch) await collect(child, found);
  }
}

function dropAirfoil(lab: Lab, points: Point[], place?: Point): void {
  const [width, height] = lab.scene.size;
  const [x, y] = (place ?? [width / 3, height / 2]).map((part) => Number(part.toPrecision(3)));
  const problem = lab.edit((document) => fitAirfoil(document, points, { x, y, chord: Math.min(width, height) / 2 }));
  if (problem) throw new Error(problem);
}

const meshFileOf = (file: File) => ({
  name: file.name,
  size: file.size,
  bytes: async () => new Uint8Array(await file.arrayBuffer()),
});

const textIn = async (file: File) => textOf(new Uint8Array(await file.arrayBuffer()));

/** Any other table is meant for Check, which says how to name it. */
async function isForCheck({ path, file }: Dropped): Promise<boolean> {
  if (isStageFile(path) || /\.npy$/i.test(path)) return true;
  return /\.[ct]sv$/i.test(path) && (file.size > MOST_SCENE_BYTES || !isAirfoilFile(await textIn(file)));
}

/** `others` may hold the meshes that it names. */
async function openSceneFile(lab: Lab, file: File, place?: Point, others: File[] = []): Promise<void> {
  if (file.size > MOST_SCENE_BYTES) throw new Error(`${file.name} is larger than the limit of 8 MB.`);
  const text = await textIn(file);
  if (isAirfoilFile(text)) return dropAirfoil(lab, readAirfoil(file.name, text), place);
  if (!mayBeScene(text)) throw new Error(`${file.name} is not a scene, an image or an array.`);
  const find = async (path: string) => {
    const found = others.find(({ name }) => name.toLowerCase() === path.toLowerCase().split(/[/\\]/).at(-1));
    return found && meshFileOf(found);
  };
  await lab.open(await withMeshes(text, lab.core, find)).catch(shown);
}

async function open(lab: Lab, files: Dropped[], place?: Point): Promise<void> {
  const meshes = files.map(({ file }) => file).filter(({ name }) => isMeshName(name));
  const first = files.find(({ file }) => !meshes.includes(file) && !/\.mtl$/i.test(file.name));
  if (meshes[0] && !first) return (await import("../editor/mesh.js")).addMesh(lab, meshFileOf(meshes[0]));
  if ((await Promise.all(files.map(isForCheck))).includes(true))
    return (await import("../docks/check.js")).takeDropped(lab, files);
  if (first?.file.type.startsWith("image/"))
    return (await import("../editor/silhouette.js")).addSilhouette(lab, first.file, place);
  if (first) return openSceneFile(lab, first.file, place, meshes);
}

export async function openDropped(lab: Lab, entries: (File | FileSystemEntry)[], place?: Point): Promise<void> {
  try {
    const files: Dropped[] = [];
    for (const entry of entries) await collect(entry, files);
    await open(lab, files, place);
  } catch (error) {
    showNotice((error as Error).message);
  }
}
