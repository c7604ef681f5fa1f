import type { JsonObject } from "./contract.js";
import type { MeshFile } from "./mesh_file.js";

interface Core {
  parse(text: string): JsonObject;
  packMesh(corners: Float32Array): string;
}

/** A scene's text, with each mesh that it names but does not hold put into it. One that is not found is left. */
export async function withMeshes(
  text: string,
  core: Core,
  find: (name: string) => Promise<MeshFile | undefined>,
): Promise<string> {
  if (!/^\s*[{/]/.test(text) || !/"file"/i.test(text)) return text;
  const document = core.parse(text);
  const read = new Map<string, string>();
  for (const item of Array.isArray(document.items) ? (document.items as (JsonObject | null)[]) : []) {
    if (typeof item?.file !== "string" || item.mesh) continue;
    const file = await find(item.file);
    if (!file) continue;
    item.mesh = read.get(item.file) ?? (await (await import("./mesh_file.js")).readMesh(file, core.packMesh));
    read.set(item.file, item.mesh);
  }
  return JSON.stringify(document);
}
