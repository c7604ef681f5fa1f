import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, scratchFolder } from "../support/cli.mjs";
import { installAndUse } from "../support/install.mjs";

test("the tarball installs and works outside the checkout, with no compiler", async (context) => {
  // Packing the checkout itself would rebuild it under the other tests.
  const folder = scratchFolder(context);
  const manifest = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  for (const path of manifest.files) cpSync(join(ROOT, path), join(folder, path), { recursive: true });
  writeFileSync(
    join(folder, "package.json"),
    JSON.stringify({ ...manifest, scripts: { ...manifest.scripts, prepare: undefined } }),
  );
  execFileSync("npm", ["pack"], { cwd: folder, stdio: "pipe" });
  await installAndUse(
    context,
    join(
      folder,
      readdirSync(folder).find((name) => name.endsWith(".tgz")),
    ),
  );
});
