import { fullLink } from "../address.js";
import type { Lab } from "../lab.js";

export const slug = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-|-$/g, "")
    .slice(0, 60) || "eddy";

export function download(name: string, content: BlobPart, type = ""): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function saveScene({ scene }: Lab): void {
  download(`${slug(scene.title)}.json`, `${JSON.stringify(scene.document, null, 2)}\n`, "application/json");
}

/** A table carries its link in the first row of its last column. */
export async function saveTable(name: string, columns: string[], rows: object[]): Promise<void> {
  const { toCsv } = await import("../../src/bridge/csv.js");
  download(
    `${slug(name)}.csv`,
    toCsv([...columns, "link"], [{ ...rows[0], link: fullLink() }, ...rows.slice(1)]),
    "text/csv",
  );
}
