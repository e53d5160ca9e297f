// One step of a study: its tests, to solve or to judge.

import { badge, h } from "./kit.js";
import { testView } from "./tests.js";

export const SIDE_NAMES = ["X", "Y", "Z"];
const VERDICTS = {
  approve: ["✓ Approved", "good"],
  reject: ["✕ Rejected", "bad"],
  skip: ["Skipped", ""],
};

/** In words, for badges and for screen readers. */
export const verdictText = ({ verdict, reason }, reasons) =>
  VERDICTS[verdict][0] + (reason ? `: ${reasons[reason].toLowerCase()}` : "");

function marks(item, reasons) {
  const { verdict, attempt, edited, comment } = item;
  return [
    verdict && badge(verdictText(item, reasons), VERDICTS[verdict][1]),
    edited && badge("Edited", "warn"),
    attempt?.response &&
      h("small.muted", attempt.solved ? "You solved it." : `You answered “${attempt.response}”.`),
    comment && h("q.muted", comment),
  ];
}

/** A box for the answer. A digit stands for that word of the bank or the options. */
function answerBox(item, side) {
  const choices = side.bank.length ? side.bank : item.options;
  const oninput = () => {
    const chosen = /^\d$/.test(box.value) && choices[box.value - 1];
    if (!chosen) return;
    box.value = chosen;
    const boxes = [...box.form.querySelectorAll("input")];
    boxes[boxes.indexOf(box) + 1]?.focus();
  };
  const box = h("input.answer", {
    type: "text",
    name: item.id,
    "aria-label": `Your answer for: ${item.prompt.replace("___", " blank ")}`,
    autocomplete: "off",
    spellcheck: "false",
    oninput,
  });
  return h("span.given", h("b", item.hint), box);
}

export function sidesView(screen, { methods, reasons, onChoose, onAccept }) {
  const solving = screen.to_solve;
  const sideView = (side, index) => {
    const view = testView(side, {
      methods,
      reveal: !solving,
      verdict: (item) => item.verdict,
      gap: solving ? (item) => answerBox(item, side) : undefined,
      actions: solving ? undefined : (item) => marks(item, reasons),
      onAccept,
    });
    for (const element of solving ? [] : view.querySelectorAll(".item")) {
      const { id } = element.dataset;
      if (id === screen.slot) element.setAttribute("aria-current", "true");
      // On the press, since a comment that is saved as its box loses the focus redraws the items.
      element.addEventListener("mousedown", ({ target }) => target.closest("button") || onChoose(id));
    }
    const title = [screen.sides.length > 1 && `Side ${SIDE_NAMES[index]}`, side.label]
      .filter(Boolean)
      .join(" · ");
    const preferred = screen.preferred === index && badge("✓ Preferred", "good");
    return h(".stack", title && h(".row", h("h3", title), preferred), view);
  };
  return screen.sides.map(sideView);
}
