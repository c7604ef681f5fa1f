// The elements of index.html.

function byId<T extends HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export const canvas = byId<HTMLCanvasElement>("canvas");
export const header = byId("header");
export const stage = byId("stage");
export const strip = byId("strip");
export const dock = byId("dock");
export const splash = byId("splash");
export const splashText = byId("splash-text");
export const progress = byId<HTMLProgressElement>("progress");
export const notice = byId("notice");
export const noticeText = byId("notice-text");
export const noticeLink = byId<HTMLInputElement>("notice-link");
export const noticeClose = byId("notice-close");
