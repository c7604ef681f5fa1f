const KEYS: Record<string, [string, string][]> = {
  "With a finger": [
    ["Drag", "Use the tool; in 3D, turn the view"],
    ["Pinch", "Zoom, in 3D or with the magnifier under Inside"],
    ["Tap a label", "Say what the setting does"],
    ["Tap a number", "Type its value"],
  ],
  "Keys on the picture": [
    ["Space", "Play or pause"],
    [". and ,", "One step on, or back"],
    ["R", "Start again"],
    ["1 to 8", "Choose a tool"],
    ["Arrows", "Move the cursor; at an edge, the view"],
    ["Shift + arrows", "Use the tool along the way: stir, paint, pour or drag"],
    ["Enter", "Use the tool where the cursor is"],
    ["+ and −", "Zoom"],
    ["V, held", "Show the velocity"],
    ["H", "Hide or show the panel"],
  ],
  "With a mouse": [
    ["Right button", "Stir"],
    ["Shift + left", "Paint obstacles"],
    ["Shift + right", "Erase them"],
    ["Wheel", "Zoom"],
    ["Middle button", "Move the view, or pick a cell"],
  ],
  "In 3D": [
    ["Drag, or arrows", "Turn the view. With another tool: two fingers, or the middle button"],
    ["Shift + left", "Add smoke and stir, or pour"],
    ["[ and ]", "Move the slice"],
  ],
  "On an item, in Edit": [
    ["Arrows", "Move it"],
    ["[ and ]", "Turn it"],
    ["+ and −", "Resize it"],
    ["Delete", "Remove it"],
  ],
  Anywhere: [
    ["Tab", "Go to the next control"],
    ["Ctrl + Z", "Undo; with Shift, redo"],
    ["Ctrl + V", "Open a copied link or scene"],
    ["Escape", "Close this dock"],
    ["?", "Show these keys"],
  ],
  "In a presentation": [
    ["Page Down", "Play or pause; in Inside, the next stage"],
    ["Page Up", "Start again; in Inside, back a stage"],
  ],
};

const DEVICES: Record<string, string> = {
  "With a finger": "(any-pointer: coarse)",
  "With a mouse": "(any-pointer: fine)",
};

export default function Help() {
  return (
    <>
      {Object.entries(KEYS)
        .filter(([place]) => matchMedia(DEVICES[place] ?? "all").matches)
        .map(([place, keys]) => (
          <table key={place} class="keys">
            <caption>{place}</caption>
            <tbody>
              {keys.map(([key, action]) => (
                <tr key={key}>
                  <th scope="row">
                    <kbd>{key}</kbd>
                  </th>
                  <td>{action}</td>
                </tr>
              ))}
            </tbody>
          </table>
        ))}
      <p class="hint">
        Eddy runs on your machine, and sends nothing anywhere.{" "}
        <a href="licences.txt">Its licence, and its libraries'</a>
      </p>
    </>
  );
}
