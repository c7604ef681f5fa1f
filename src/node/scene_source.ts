import { readFile, stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { fitAirfoil, isAirfoilFile, readAirfoil } from "../bridge/airfoil_file.js";
import { InputError, type Point } from "../bridge/contract.js";
import { isMeshName } from "../bridge/mesh_name.js";
import { withMeshes } from "../bridge/named_meshes.js";
import { MOST_SCENE_BYTES, mayBeScene, textOf } from "../bridge/text_file.js";
import type { Core } from "./core.js";

/** A preset's name, a link, the path of a scene file, or a scene as an object or as JSON text. */
export type SceneSource = string | URL | object;

/** The airfoil preset, with this section. */
function tunnelFor(points: Point[], core: Core): string {
  const document = core.document("airfoil");
  fitAirfoil(document, points, {});
  return JSON.stringify(document);
}

/** A mesh's name is a path from the scene's own folder. */
function withMeshesFrom(folder: string, text: string, core: Core): Promise<string> {
  return withMeshes(text, core, async (name) => {
    const path = resolve(folder, name.replaceAll("\\", "/"));
    const entry = await stat(path).catch(() => undefined);
    if (!entry?.isFile()) throw new InputError(`The scene names the mesh ${name}, but there is no file ${path}.`);
    return { name, size: entry.size, bytes: () => readFile(path) };
  });
}

async function readSceneFile(path: string, core: Core): Promise<string> {
  try {
    if (isMeshName(path)) throw new Error('it is a mesh. Name it as the "file" of a solid in a scene with a depth');
    if ((await stat(path)).size > MOST_SCENE_BYTES) throw new Error("it is larger than the limit of 8 MB");
    const text = textOf(await readFile(path));
    if (isAirfoilFile(text)) return tunnelFor(readAirfoil("it", text), core);
    if (!mayBeScene(text))
      throw new Error("it holds neither a JSON scene nor a link, nor an airfoil's two columns, x and y");
    return text;
  } catch (error) {
    throw new InputError(`Cannot read the scene file ${path}: ${(error as Error).message}`);
  }
}

/** The text that the core opens. A preset wins over a file of the same name; write `./plume` for the file. */
export async function sceneText(scene: SceneSource, core: Core): Promise<string> {
  const fromFile = async (path: string) => withMeshesFrom(dirname(path), await readSceneFile(path, core), core);
  if (scene instanceof URL)
    return scene.protocol === "file:" && !scene.hash ? fromFile(fileURLToPath(scene)) : scene.href;
  if (typeof scene !== "string") return withMeshesFrom(".", JSON.stringify(scene) ?? "null", core);
  if (core.presets().some(({ name }) => name === scene.toLowerCase())) return scene;
  const isFile = await stat(scene).then(
    (entry) => !entry.isDirectory(),
    () => false,
  );
  const looksLikePath = /[./\\]/.test(scene) && !/[#={]|:\/\/|%3D/i.test(scene);
  return isFile || looksLikePath ? fromFile(scene) : withMeshesFrom(".", scene, core);
}
