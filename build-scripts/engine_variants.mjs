/** Each engine with its keys, and then again each one that takes a depth. `eddy` is the package's API. */
export async function engineVariants(eddy) {
  const variants = [];
  for (const hasDepth of [false, true]) {
    for (const engine of await eddy.engines(hasDepth ? 3 : 2)) {
      const rows = await eddy.parameters({ engine: engine.name, domain: hasDepth ? { depth: 1 } : {} });
      variants.push({ engine, hasDepth, rows });
    }
  }
  return variants;
}
