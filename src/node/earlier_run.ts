// A folder holds one run at a time.
import { readdir, readFile, rm, rmdir } from "node:fs/promises";
import { join } from "node:path";
import { engines } from "./api.js";

const OTHER_FIELDS = "w|liquid|spectrum|particles|tracers|fields|profile_.*|(open|solid|last)_[a-z]+";

async function holdsRun(folder: string): Promise<boolean> {
  const meta = await readFile(join(folder, "meta.json"), "utf8")
    .then(JSON.parse)
    .catch(() => undefined);
  return typeof meta?.hash === "string" && typeof meta.link === "string";
}

/** Removes what an earlier run wrote here, and nothing else. Its scene.json stays until it is replaced. */
export async function clearEarlierRun(folder: string): Promise<void> {
  if (!(await holdsRun(folder))) return;
  const field = `(${[...(await engines()).flatMap(({ fields }) => fields), OTHER_FIELDS].join("|")})`;
  const isOurs = new RegExp(
    `^(pane\\d/)?(${field}\\.(npy|png)|measures\\.csv|meta\\.json|series/(${field}_\\d+\\.(npy|vti|vtp)|series\\.(csv|pvd))|stages/[^/]+/(in|out)/(${field}\\.npy|meta\\.json))$`,
  );
  async function clear(within: string) {
    for (const entry of await readdir(join(folder, within), { withFileTypes: true })) {
      const path = within + entry.name;
      if (entry.isFile() && isOurs.test(path)) await rm(join(folder, path));
      if (!entry.isDirectory() || !/^(pane\d|series|stages)(\/|$)/.test(path)) continue;
      await clear(`${path}/`);
      // It stays if the user has put something in it.
      await rmdir(join(folder, path)).catch(() => {});
    }
  }
  await clear("");
}
