import type { Lab } from "../lab.js";

/** For a file's name. The letters of every script are kept. */
export const slug = (text: string): string =>
  [...text.toLowerCase().replace(/[^\p{L}\p{M}\p{N}]+/gu, "-")].slice(0, 60).join("").replace(/^-|-$/g, "") || "eddy";

export function download(name: string, content: BlobPart, type = ""): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function saveScene({ scene, core }: Lab): void {
  download(`${slug(scene.title)}.json`, core.sceneFile(), "application/json");
}

/** A table carries its link in its last column, beside the first row of each run. */
export async function saveTable(
  name: string,
  columns: string[],
  runs: { link: string; rows: object[] }[],
): Promise<void> {
  const { toCsv } = await import("../../src/bridge/csv.js");
  const all = runs.flatMap(({ link, rows }) => [{ ...rows[0], link }, ...rows.slice(1)]);
  download(`${slug(name)}.csv`, toCsv([...columns, "link"], all), "text/csv");
}
