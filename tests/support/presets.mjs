import { link, parameters, presets } from "eddy-lab";

/** A link to each preset, with those of the keys that it has. */
export async function presetLinks(keys) {
  const links = [];
  for (const { name } of await presets()) {
    const own = (await parameters(name)).map(({ key }) => key);
    links.push(await link(name, Object.fromEntries(Object.entries(keys).filter(([key]) => own.includes(key)))));
  }
  return links;
}
