// Generates docs/parameters.md from the parameter tables. `npm run docs` writes it.
import * as eddy from "eddy-lab";
import { engineVariants } from "./engine_variants.mjs";

const HEADING = `# Parameters

Every key that a link, the command line or \`set\` takes. This page is generated from the parameter tables by
\`npm run docs\`. A preset may have other defaults, and variables of its own: \`eddy params PRESET\` lists them.

A **live** change acts from the next step, a **restart** goes back to step 0, and a **view** change never alters the
result. Lengths and times are in the scene's own units.

| Key | Engines | Default | Allowed | Change | Meaning |
|---|---|---|---|---|---|
`;

const ENGINES = `
## What each engine takes

| Engine | Dimensions | Roles | Sides | Fields |
|---|---|---|---|---|
`;

function engineRow({ name, dimensions, roles, sides, fields }) {
  const lists = [Object.keys(roles), Object.keys(sides.left ?? {}), fields].map((names) => names.join(", ") || "none");
  return `| \`${name}\` | ${dimensions} | ${lists.join(" | ")} |\n`;
}

function cells({ default: value, min, max, choices, unit, help, effect, when }) {
  const allowed =
    choices?.map((choice) => `\`${choice}\``).join(", ") ?? (min === null ? "a colour" : `${min} to ${max} ${unit}`);
  const meaning = `${help.replaceAll("|", "\\|")}${when && ` Applies when ${when}.`}`;
  return `${value} | ${allowed.trim()} | ${effect} | ${meaning}`;
}

export async function parameterReference() {
  const variants = await engineVariants(eddy);
  // By key, and then by description, since engines can differ in a key's default or choices.
  const keys = new Map();
  for (const variant of variants) {
    const engine = variant.engine.name + (variant.hasDepth ? " in 3D" : "");
    for (const parameter of variant.rows) {
      const versions = keys.get(parameter.key) ?? new Map();
      keys.set(parameter.key, versions.set(cells(parameter), [...(versions.get(cells(parameter)) ?? []), engine]));
    }
  }
  const rows = [...keys].flatMap(([key, versions]) =>
    [...versions].map(
      ([rest, users]) => `| \`${key}\` | ${users.length === variants.length ? "all" : users.join(", ")} | ${rest} |\n`,
    ),
  );
  return HEADING + rows.join("") + ENGINES + variants.map(({ engine }) => engineRow(engine)).join("");
}

if (process.argv[2] === "--print") process.stdout.write(await parameterReference());
