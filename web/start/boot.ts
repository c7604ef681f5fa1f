// A classic script, which any origin can load. A page with no origin cannot load a plain host's modules or fonts.

/** Filled in by the bundler. */
declare const SCRIPTS: { site: string; sandboxed: string };

const isSandboxed = origin === "null";
document.documentElement.classList.toggle("sandboxed", isSandboxed);
document.head.append(
  Object.assign(
    document.createElement("script"),
    isSandboxed ? { src: SCRIPTS.sandboxed } : { src: SCRIPTS.site, type: "module" },
  ),
);

export {};
