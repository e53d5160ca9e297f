// The browser's end of Words.

import { mountPart } from "./frame.js";
import { field, fileButton, form, h } from "./kit.js";
import { listReader, wordsBox } from "./word-list.js";

export default mountPart((page, { model, setup, follow }) => {
  const box = wordsBox("Type or paste words, then press Enter");
  const use = (loaded) => page.call("use", { text: box.value, loaded });
  const list = listReader(page, ({ typed, entries }) => {
    box.value = typed;
    use(entries);
  });
  box.addEventListener("change", () => use());
  box.addEventListener("input", ({ inputType }) => inputType === "insertFromPaste" && list.read({ typed: box.value }));
  const load = fileButton("Load a word list…", ([file]) => list.read({ file }), { kind: "small" });
  page.root.append(h(".control.wide", form(() => use(), field(setup.label, box), load, list.element)));
  follow(["text"], () => box.value === model.get("text") || (box.value = model.get("text")));
});
