declare module "*.svg" {
  const dataUrl: string;
  export default dataUrl;
}

declare module "program:wasm" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "program:later" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "program:script" {
  const create: import("./main.js").Program["create"];
  export default create;
}
