// An STL or OBJ file, as the text that a scene keeps of it.
import type { Mesh } from "three";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import { STLLoader } from "three/addons/loaders/STLLoader.js";
import { InputError } from "./contract.js";
import { isMeshName } from "./mesh_name.js";
import { textOf } from "./text_file.js";

const MOST_BYTES = 32 * 2 ** 20;
/** As in mesh_reader.hpp. The loaders take seconds and gigabytes over many more, so they are counted first. */
const MOST_TRIANGLES = 100_000;

export interface MeshFile {
  name: string;
  size: number;
  bytes(): Promise<Uint8Array>;
}

const CUT_OFF = "It is cut off, or is not an STL file.";

/** Some programs write numbers with their locale's decimal comma. */
const plainTextOf = (bytes: Uint8Array) =>
  textOf(bytes)
    .toLowerCase()
    .replace(/(\d),(?=\d)/g, "$1.");

function checkCount(triangles: number): void {
  if (triangles > MOST_TRIANGLES)
    throw new Error(`It has ${triangles} triangles, and the limit is ${MOST_TRIANGLES}. Simplify it first.`);
}

function cornersOfObj(bytes: Uint8Array): Float32Array {
  // Only vertices and faces go to the loader. It would take a part with one loose edge for no surface at all, and a
  // comment for corners, and would log each line that it does not know.
  const lines =
    plainTextOf(bytes)
      .replace(/\\\r?\n/g, " ")
      .match(/^[ \t]*[vf][ \t][^#\r\n]*/gm) ?? [];
  const faces = lines.filter((line) => line.trimStart().startsWith("f"));
  checkCount(faces.reduce((sum, face) => sum + face.trim().split(/\s+/).length - 3, 0));
  const [surface] = new OBJLoader().parse(lines.join("\n")).children;
  if (!(surface && "isMesh" in surface)) return new Float32Array();
  return Float32Array.from((surface as Mesh).geometry.getAttribute("position").array);
}

function cornersOfBinaryStl(bytes: Uint8Array): Float32Array {
  const copy = new Uint8Array(bytes);
  // The file says how many triangles it has, and the loader would make room for them all before it read any.
  const count = copy.length < 84 ? Infinity : new DataView(copy.buffer).getUint32(80, true);
  if (84 + 50 * count > copy.length) throw new Error(CUT_OFF);
  checkCount(count);
  return Float32Array.from(new STLLoader().parse(copy.fill(0, 0, 80).buffer).getAttribute("position").array);
}

/** The loader would go on past a corner that it cannot read, which twists every later triangle. */
function cornersOfTextStl(bytes: Uint8Array): Float32Array {
  const facets = plainTextOf(bytes).trim().split("endfacet");
  if (!facets[0]?.startsWith("solid") || !facets.pop()?.includes("endsolid")) throw new Error(CUT_OFF);
  checkCount(facets.length);
  const corners = facets.flatMap((facet, k) => {
    const words = facet.slice(facet.lastIndexOf("facet")).split(/\s+/);
    const numbers = words.flatMap((word, at) => (word === "vertex" ? words.slice(at + 1, at + 4).map(Number) : []));
    if (numbers.length !== 9 || numbers.some(Number.isNaN))
      throw new Error(`Its facet ${k + 1} does not have three corners, each of three numbers.`);
    return numbers;
  });
  return Float32Array.from(corners);
}

function cornersOf(name: string, bytes: Uint8Array): Float32Array {
  if (/\.obj$/i.test(name)) return cornersOfObj(bytes);
  return bytes.includes(0) ? cornersOfBinaryStl(bytes) : cornersOfTextStl(bytes);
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
