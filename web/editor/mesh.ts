// A dropped STL or OBJ file becomes a solid.
import { type MeshFile, readMesh } from "../../src/bridge/mesh_file.js";
import { type Lab, shown } from "../lab.js";
import { itemsOf, rounded } from "./items.js";

/** For a mesh that is dropped on a scene with no depth. */
const TUNNEL = {
  domain: { width: 2, depth: 1, left: { type: "inflow", u: 1 }, right: "open" },
  parameters: { resolution: 48, dt: "1 / resolution", show: "vortices", vortex_level: 0.3, pace: 0.5 },
  initial: { u: 1 },
};

export async function addMesh(lab: Lab, file: MeshFile): Promise<void> {
  const mesh = await readMesh(file, lab.core.packMesh);
  const { size, depth, schema } = lab.scene;
  const item = { role: "solid", name: file.name.replace(/\.\w+$/, ""), shape: "mesh", file: file.name };
  if (!(depth > 0 && schema.roles.solid)) {
    const items = [{ ...item, x: 0.6, y: 0.5, z: 0.5, size: 0.5, mesh }];
    return lab.open(JSON.stringify({ title: file.name, ...TUNNEL, items })).catch(shown);
  }
  const [x, y, z] = [...size, depth].map((length) => rounded(length / 2));
  const problem = lab.edit((document) => {
    document.items = [...itemsOf(document), { ...item, x, y, z, size: rounded(0.4 * Math.min(...size, depth)), mesh }];
  });
  if (problem) throw new Error(problem);
}
