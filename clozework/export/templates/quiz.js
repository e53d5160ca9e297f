// Plays and marks the tests in #data. Text only ever becomes text nodes.
"use strict";

const DRAG_STARTS_AFTER_PX = 6;
const byId = (id) => document.getElementById(id);
const fold = (text) =>
  text.normalize().trim().replace(/\s+/g, " ").replace(/[’‘]/g, "'").toLowerCase();

function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** Each kind of gap gives {box, value(), below}; the last is an optional node. */
function typedGap(item, label) {
  const input = make("input", {
    type: "text",
    "aria-label": item.given ? `${label}, starts with ${item.given}` : label,
    autocomplete: "off",
    autocapitalize: "none",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "next",
  });
  input.oninput = () => {
    input.style.width = `${Math.max(6.5, input.value.length * 0.6)}em`;
    changed(box);
  };
  input.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    const inputs = [...document.querySelectorAll("input")];
    (inputs[inputs.indexOf(input) + 1] || byId("check")).focus();
  };
  const box = make("label", { class: "gap" }, item.given, input);
  return { box, value: () => input.value };
}

function listenButton(item, label, box) {
  const audio = make("audio", { src: item.audio, preload: "none" });
  const button = make("button", { class: "listen", "aria-label": `Listen: ${label}` }, "► Listen");
  button.onclick = () => {
    document.querySelectorAll("audio").forEach((other) => other.pause());
    audio.currentTime = 0;
    audio.play().catch(() => {}); // refused only when another word interrupts it
    box.querySelector("input")?.focus();
  };
  return make("span", {}, button, audio);
}

function choiceGap(item, label) {
  const box = make("span", { class: "gap" });
  const buttons = item.options.map((word) => make("button", { "aria-pressed": false }, word));
  for (const button of buttons) {
    button.onclick = () => {
      buttons.forEach((other) => other.setAttribute("aria-pressed", other === button));
      box.textContent = button.textContent;
      changed(box);
    };
  }
  const below = make("div", { class: "options", role: "group", "aria-label": label }, ...buttons);
  return { box, value: () => box.textContent, below };
}

function menuGap(item, label) {
  const options = ["", ...item.options].map((word) => make("option", { value: word }, word));
  const box = make("select", { class: "gap", "aria-label": label }, ...options);
  box.onchange = () => changed(box);
  return { box, value: () => box.value };
}

/** A word reaches a gap by dragging, or by choosing the word and then the gap. */
class Bank {
  constructor(words, section) {
    this.section = section;
    this.boxes = [];
    this.chips = words.map((word) => this.chip(word));
    const about = { class: "bank", role: "group", "aria-label": "Word bank" };
    this.element = make("div", about, ...this.chips);
  }

  chip(word) {
    const chip = make("button", { "aria-pressed": false }, word);
    chip.onpointerdown = (event) => this.drag(chip, event);
    chip.onclick = (event) => {
      const byKeyboard = event.detail === 0;
      if (this.dragged && !byKeyboard) return;
      this.pick(this.picked === chip ? null : chip);
      const next = this.boxes.find((box) => !box.textContent) || this.boxes[0];
      if (this.picked && byKeyboard) next.focus();
    };
    return chip;
  }

  gap(label) {
    const box = make("button", { class: "gap", "data-label": label, "aria-label": label });
    box.onclick = () => this.place(box, this.picked);
    this.boxes.push(box);
    return { box, value: () => box.textContent };
  }

  pick(chip) {
    this.picked = chip;
    this.chips.forEach((other) => other.setAttribute("aria-pressed", other === chip));
    this.section.classList.toggle("picking", Boolean(chip));
  }

  /** A used word stays in the bank, since a passage may need it twice. */
  place(box, chip) {
    box.textContent = chip ? chip.textContent : "";
    box.setAttribute("aria-label", box.dataset.label + (chip ? `: ${chip.textContent}` : ""));
    const used = this.boxes.map((other) => other.textContent);
    this.chips.forEach((other) => other.classList.toggle("used", used.includes(other.textContent)));
    this.pick(null);
    changed(box);
  }

  drag(chip, start) {
    const ghost = make("span", { class: "ghost" }, chip.textContent);
    let target;
    this.dragged = false;
    chip.setPointerCapture(start.pointerId);
    chip.onpointermove = ({ clientX: x, clientY: y }) => {
      if (Math.hypot(x - start.clientX, y - start.clientY) > DRAG_STARTS_AFTER_PX)
        this.dragged = true;
      if (!this.dragged) return;
      document.body.append(ghost);
      Object.assign(ghost.style, { left: `${x}px`, top: `${y}px` });
      target = document.elementsFromPoint(x, y).find((under) => this.boxes.includes(under));
      this.boxes.forEach((box) => box.classList.toggle("over", box === target));
    };
    chip.onpointerup = chip.onpointercancel = (event) => {
      chip.onpointermove = chip.onpointerup = chip.onpointercancel = null;
      ghost.remove();
      if (target) target.classList.remove("over");
      if (target && event.type === "pointerup") this.place(target, chip);
    };
  }
}

let gaps = [];

function testSection(test) {
  const section = make(
    "section",
    {},
    make("h2", {}, test.heading),
    make("p", { class: "instruction" }, test.instruction),
  );
  const bank = test.answeredBy === "bank" && new Bank(test.bank, section);
  const text = test.passage
    ? make("p", { class: "passage" })
    : make("ol", { start: gaps.length + 1 });
  for (const item of test.items) {
    const label = `Gap ${gaps.length + 1}`;
    const kind = test.answeredBy === "typing" ? typedGap : test.passage ? menuGap : choiceGap;
    const gap = bank ? bank.gap(label) : kind(item, label);
    const mark = make("span", { class: "mark" });
    gaps.push({ ...gap, item, mark });
    const listen = item.audio && listenButton(item, label, gap.box);
    const parts = [listen, item.before, gap.box, mark, item.after, gap.below || ""];
    text.append(make(test.passage ? "span" : "li", {}, ...parts));
  }
  section.append(bank ? bank.element : "", text);
  return section;
}

const isRight = ({ item, value }) => item.right.map(fold).includes(fold(value()));

function showButtons(...shown) {
  for (const id of ["check", "reveal", "retry"]) byId(id).hidden = !shown.includes(id);
}

/** An answer that changes loses its mark until the next check. */
function changed(box) {
  if (box) {
    box.classList.remove("right", "wrong");
    box.nextSibling.textContent = "";
  }
  const answered = gaps.filter((gap) => gap.value().trim()).length;
  byId("score").textContent = `${answered} of ${gaps.length} answered`;
  showButtons("check");
}

function check() {
  for (const gap of gaps) {
    const right = isRight(gap);
    gap.box.classList.toggle("right", right);
    gap.box.classList.toggle("wrong", !right);
    gap.mark.textContent = right ? "✓" : "✗";
  }
  const score = gaps.filter(isRight).length;
  byId("score").textContent = `${score} of ${gaps.length} right`;
  const next = score < gaps.length ? "reveal" : "retry";
  showButtons(next, "retry");
  byId(next).focus();
}

function reveal() {
  const wrong = gaps.filter((gap) => !isRight(gap));
  for (const { mark, item } of wrong) mark.append(" ", make("b", {}, item.answer));
  wrong[0].box.scrollIntoView({ block: "nearest" });
  showButtons("retry");
  byId("retry").focus();
}

function start() {
  gaps = [];
  byId("tests").textContent = "";
  for (const test of JSON.parse(byId("data").textContent)) byId("tests").append(testSection(test));
  changed();
  window.scrollTo(0, 0);
}

byId("check").onclick = check;
byId("reveal").onclick = reveal;
byId("retry").onclick = start;
start();
