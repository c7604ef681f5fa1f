import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { ROOT } from "../support/cli.mjs";
import { installAndUse } from "../support/install.mjs";

test("the last commit builds and installs from a git URL", (context) =>
  installAndUse(context, `git+${pathToFileURL(ROOT)}`));
