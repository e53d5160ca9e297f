// A text in which a click gaps or ungaps a word, and a drag gaps a phrase.

import { fill, h } from "./kit.js";

/** `onToggle(start, end)` is given the place in the text. Calls wait for the one before. */
export function gapPicker(onToggle) {
  const element = h(".prose.gap-picker", { onmousedown: hold, onmouseup: pick });
  let queue = Promise.resolve();
  let released = Promise.resolve();

  /** A redraw between the press and the release would lose the click or the drag. */
  function hold({ button }) {
    if (button !== 0) return;
    released = new Promise((resolve) => {
      for (const end of ["mouseup", "dragend", "blur"]) addEventListener(end, () => resolve(), { once: true });
    });
  }

  function pick({ target, button }) {
    const selection = getSelection();
    const words = [...element.querySelectorAll("[data-start]")];
    const picked = selection.isCollapsed
      ? words.filter((word) => word === target)
      : words.filter((word) => selection.containsNode(word.firstChild, true));
    if (button !== 0 || picked.length === 0) return;
    selection.removeAllRanges();
    for (const word of picked) word.classList.add("waiting");
    const span = [Number(picked[0].dataset.start), Number(picked.at(-1).dataset.end)];
    const done = queue.then(() => onToggle(...span));
    queue = done.catch(() => {});
    return done.finally(() => picked.forEach((word) => word.classList.remove("waiting")));
  }

  const view = (piece) =>
    piece.text
      ? h(`span.word${piece.role ? `.${piece.role}` : ""}`, { "data-start": piece.start, "data-end": piece.end }, piece.text)
      : piece;
  let drawn = "";
  async function show(pieces) {
    await released;
    if (JSON.stringify(pieces) !== drawn) fill(element, pieces.map(view));
    drawn = JSON.stringify(pieces);
  }
  return { element, show };
}
