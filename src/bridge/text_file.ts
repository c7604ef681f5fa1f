export const MOST_SCENE_BYTES = 8 * 2 ** 20;

/** As JSON or as a link. */
export const mayBeScene = (text: string): boolean => /[{#]|scene(=|%)/i.test(text);

/** Without its byte order mark. PowerShell, Notepad and Excel save "Unicode" as UTF-16. */
export function textOf(bytes: Uint8Array): string {
  return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8").decode(bytes);
}
