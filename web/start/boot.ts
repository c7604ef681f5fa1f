// A classic script, which any origin can load. It starts the script for a page that has no origin.

/** Filled in by the bundler. */
declare const SANDBOXED_SCRIPT: string;

if (origin === "null") document.head.append(Object.assign(document.createElement("script"), { src: SANDBOXED_SCRIPT }));

export {};
