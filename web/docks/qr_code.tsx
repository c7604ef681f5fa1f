import { useMemo } from "preact/hooks";
import { encode } from "uqr";

/** A code can hold more, but no phone could then read it across a room. */
const LONGEST = 1200;

export function QrCode({ text }: { text: string }) {
  const code = useMemo(() => (text.length > LONGEST ? undefined : encode(text, { ecc: "L", border: 3 })), [text]);
  if (!code) return <p class="hint">This link is too long for a QR code.</p>;
  const squares = code.data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg
      class="qr"
      viewBox={`0 0 ${code.size} ${code.size}`}
      role="img"
      aria-label="QR code of this link"
      shape-rendering="crispEdges"
    >
      <rect width={code.size} height={code.size} fill="#fff" />
      <path d={squares.join("")} fill="#000" />
    </svg>
  );
}
