// An STL or OBJ file, as the text that a scene keeps of it.
import type { Mesh } from "three";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import { STLLoader } from "three/addons/loaders/STLLoader.js";
import { InputError } from "./contract.js";
import { isMeshName } from "./mesh_name.js";
import { textOf } from "./text_file.js";

const MOST_BYTES = 32 * 2 ** 20;

export interface MeshFile {
  name: string;
  size: number;
  bytes(): Promise<Uint8Array>;
}

function cornersOf(name: string, bytes: Uint8Array): Float32Array {
  if (/\.obj$/i.test(name)) {
    // The loader takes a part with one loose edge or point for no surface at all, and a comment after a face for corners.
    const surfaces = textOf(bytes).replace(/#.*|^[ \t]*[lp][ \t].*/gm, "");
    const meshes = new OBJLoader().parse(surfaces).children.filter((part) => "isMesh" in part) as Mesh[];
    return Float32Array.from(meshes.flatMap(({ geometry }) => Array.from(geometry.getAttribute("position").array)));
  }
  const copy = new Uint8Array(bytes);
  // A binary file says how many triangles it has, and the loader would make room for them all before it read any.
  const isBinary = copy.includes(0);
  const length = copy.length < 84 ? Infinity : 84 + 50 * new DataView(copy.buffer).getUint32(80, true);
  if (isBinary && length > copy.length) throw new Error("It is cut off, or is not an STL file.");
  if (!isBinary && !/^\s*solid[\s\S]*endsolid/i.test(textOf(bytes)))
    throw new Error("It is cut off, or is not an STL file.");
  const source = isBinary ? copy.fill(0, 0, 80).buffer : textOf(bytes).trim().toLowerCase().padEnd(84);
  return Float32Array.from(new STLLoader().parse(source).getAttribute("position").array);
}

export async function readMesh(file: MeshFile, packMesh: (corners: Float32Array) => string): Promise<string> {
  try {
    if (!isMeshName(file.name)) throw new Error("Its name must end in .stl or .obj.");
    if (file.size > MOST_BYTES) throw new Error("It is larger than the limit of 32 MB. Simplify it first.");
    return packMesh(cornersOf(file.name, await file.bytes()));
  } catch (error) {
    throw new InputError(`Cannot read the mesh ${file.name}. ${(error as Error).message}`);
  }
}
