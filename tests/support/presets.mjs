import { link, parameters, presets } from "eddy-lab";

export const hasDepth = async (preset) => (await parameters(preset)).some(({ key }) => key === "slice");

/** A link to each preset, with those of the keys that it has. One with a depth has a resolution of 29 at most. */
export async function presetLinks(keys) {
  const links = [];
  for (const { name } of await presets()) {
    const own = (await parameters(name)).map(({ key }) => key);
    const taken = Object.fromEntries(Object.entries(keys).filter(([key]) => own.includes(key)));
    if (taken.resolution > 29 && (await hasDepth(name))) taken.resolution = 29;
    links.push(await link(name, taken));
  }
  return links;
}
