// Text in scripts that the canvas's own fonts lack.

/** Of Inter's line to its letters. */
const LINE_HEIGHT = 1.21;
/** In pixels. Any GPU takes a texture of this size. */
const LARGEST = 2048;

const pen = document.createElement("canvas").getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;

/** A line may break after a space, or after any letter of a script that has no spaces. */
function linesOf(paragraph: string, width: number): string[] {
  const lines = [""];
  for (const piece of paragraph.split(/(?<=[ \p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])(?![\p{P}\p{M}])/u)) {
    const line = lines.pop() ?? "";
    const fits = !line || pen.measureText((line + piece).trimEnd()).width <= width;
    lines.push(...(fits ? [line + piece] : [line, piece]));
  }
  return lines;
}

export function letter(text: string, lineHeight: number, isStrong: boolean, width: number) {
  const font = `${isStrong ? 600 : 400} ${lineHeight / LINE_HEIGHT}px Inter, system-ui, sans-serif`;
  pen.font = font;
  const lines = text.split("\n").flatMap((paragraph) => (width > 0 ? linesOf(paragraph, width) : paragraph));
  const pixels = (length: number) => Math.min(Math.max(Math.ceil(length), 1), LARGEST);
  const across = pixels(Math.max(...lines.map((line) => pen.measureText(line).width)));
  Object.assign(pen.canvas, { width: across, height: pixels(lines.length * lineHeight) });
  pen.font = font;
  for (const [k, line] of lines.entries()) pen.fillText(line, 0, Math.round((k + 0.8) * lineHeight));
  const { data } = pen.getImageData(0, 0, across, pen.canvas.height);
  return { width: across, cover: Uint8Array.from({ length: data.length / 4 }, (_, k) => data[4 * k + 3] ?? 0) };
}
