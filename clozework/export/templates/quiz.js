// Plays and marks the tests in #data. Text only ever becomes text nodes.
// biome-ignore lint/suspicious/noRedundantUseStrict: this is a plain script, not a module
"use strict";

const DRAG_STARTS_AFTER_PX = 6;
const byId = (id) => document.getElementById(id);
const STORE = `clozework.quiz.${byId("data").dataset.identity}`;
const LARGE_BANK = 8; // words

/** Phones add a full stop after two spaces, and have their own apostrophes and dashes. */
const fold = (text) =>
  text
    .normalize()
    .replace(/^\s+|[\s.,;:!?]+$/g, "")
    .replace(/\s+/g, " ")
    .replace(/[’‘]/g, "'")
    .replace(/[–—]/g, "-")
    .toLowerCase();

function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** Each kind of gap gives {box, value(), fill(value), below}; the last is an optional node. */
function typedGap(item, label, inPassage) {
  const input = make("input", {
    type: "text",
    "aria-label": item.given ? `${label}, starts with ${item.given}` : label,
    autocomplete: "off",
    autocapitalize: "none",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "next",
  });
  const narrowest = item.given && inPassage ? 2.5 : 6.5;
  const resize = () => (input.style.width = `${Math.max(narrowest, input.value.length * 0.55)}em`);
  const fill = (value) => {
    input.value = value;
    resize();
  };
  input.oninput = () => {
    resize();
    changed(box);
  };
  input.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    const inputs = [...document.querySelectorAll("input")];
    (inputs[inputs.indexOf(input) + 1] || byId("check")).focus();
  };
  const box = make("label", { class: "gap" }, make("span", { class: "given" }, item.given), input);
  return { box, value: () => input.value, fill };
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
  const fill = (value) => {
    buttons.forEach((button) => button.setAttribute("aria-pressed", button.textContent === value));
    box.textContent = value;
  };
  for (const button of buttons) {
    button.onclick = () => {
      fill(button.textContent);
      changed(box);
    };
  }
  const below = make("div", { class: "options", role: "group", "aria-label": label }, ...buttons);
  return { box, value: () => box.textContent, fill, below };
}

function menuGap(item, label) {
  const options = ["", ...item.options].map((word) => make("option", { value: word }, word));
  const box = make("select", { class: "gap", "aria-label": label }, ...options);
  box.onchange = () => changed(box);
  return { box, value: () => box.value, fill: (value) => (box.value = value) };
}

/** A word reaches a gap by dragging, or by choosing the word and the gap in either order. */
class Bank {
  constructor(words, section) {
    this.section = section;
    this.boxes = [];
    this.chips = words.map((word) => this.chip(word));
    const about = { class: "bank", role: "group", "aria-label": "Word bank" };
    this.element = make("div", about, ...this.chips);
    this.element.classList.toggle("large", words.length > LARGE_BANK);
  }

  /** A bank follows the learner down the page, unless it would hide the text. */
  resize() {
    const height = this.element.offsetHeight;
    this.isTall = height > window.innerHeight / 2;
    this.element.classList.toggle("tall", this.isTall);
    this.section.style.setProperty("--bank", `${this.isTall ? 0 : height}px`);
  }

  chip(word) {
    const chip = make("button", { "aria-pressed": false }, word);
    chip.onpointerdown = (event) => this.drag(chip, event);
    chip.onclick = (event) => {
      const byKeyboard = event.detail === 0;
      if (this.dragged && !byKeyboard) return;
      const { waiting } = this;
      if (waiting) {
        this.place(waiting, chip);
        return waiting.focus();
      }
      this.pick(this.picked === chip ? null : chip);
      const next = this.boxes.find((box) => !box.textContent) || this.boxes[0];
      if (this.picked && byKeyboard) next.focus();
    };
    return chip;
  }

  gap(label) {
    const box = make("button", { class: "gap", "data-label": label, "aria-label": label });
    box.onclick = () => {
      if (this.picked || box.textContent) return this.place(box, this.picked);
      this.wait(this.waiting === box ? null : box);
      if (this.isTall) this.element.scrollIntoView();
    };
    this.boxes.push(box);
    return { box, value: () => box.textContent, fill: (word) => this.fill(box, word) };
  }

  wait(box) {
    this.waiting = box;
    this.boxes.forEach((other) => other.classList.toggle("waiting", other === box));
  }

  pick(chip) {
    this.picked = chip;
    this.chips.forEach((other) => other.setAttribute("aria-pressed", other === chip));
    this.section.classList.toggle("picking", Boolean(chip));
  }

  /** A used word stays in the bank, since a passage may need it twice. */
  fill(box, word) {
    box.textContent = word;
    box.setAttribute("aria-label", box.dataset.label + (word ? `: ${word}` : ""));
    const used = this.boxes.map((other) => other.textContent);
    this.chips.forEach((other) => other.classList.toggle("used", used.includes(other.textContent)));
    this.pick(null);
    this.wait(null);
  }

  place(box, chip) {
    this.fill(box, chip ? chip.textContent : "");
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

const gaps = [];
const banks = [];

function exampleView({ before, answer, after }, tag) {
  const parts = [before, "(0) ", make("b", { class: "solved" }, answer), after];
  return make(tag, { class: "example" }, ...parts);
}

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
  section.append(bank ? bank.element : "", text);
  if (bank) banks.push(bank);
  if (test.example && test.passage) text.append(exampleView(test.example, "span"));
  else if (test.example) text.before(exampleView(test.example, "p"));
  for (const item of test.items) {
    const label = `Gap ${gaps.length + 1}`;
    const kind = test.answeredBy === "typing" ? typedGap : test.passage ? menuGap : choiceGap;
    const gap = bank ? bank.gap(label) : kind(item, label, test.passage);
    const mark = make("span", { class: "mark" });
    const meaning = make("p", { class: "meaning" });
    gaps.push({ ...gap, item, mark, meaning });
    const listen = item.audio && listenButton(item, label, gap.box);
    // No line ends between Listen and its gap, or between a gap and its comma.
    const [, stop, after] = item.after.match(/^([.,;:!?”’")]*)(.*)$/s);
    const place = make("span", { class: "place" }, listen, gap.box, stop);
    const line = make(test.passage ? "span" : "li", {}, item.before, place, mark, after);
    text.append(line);
    line.append(gap.below || "");
    (test.passage ? section : line).append(meaning);
  }
  return section;
}

// How far the marking of each gap has gone.
const [UNMARKED, MARKED, REVEALED] = [0, 1, 2];
const isRight = ({ item, value }) => item.right.map(fold).includes(fold(value()));
const work = () => gaps.map((gap) => ({ value: gap.value(), stage: gap.stage }));
let erased = null; // the work that Start again cleared

function drawMark(gap) {
  const { box, item, mark, meaning, stage } = gap;
  const right = stage > UNMARKED && isRight(gap);
  const wrong = stage > UNMARKED && !right;
  box.classList.toggle("right", right);
  box.classList.toggle("wrong", wrong);
  // A learner may type the whole word after its first letters.
  box.classList.toggle("whole", right && !isRight({ item, value: () => item.given + gap.value() }));
  mark.classList.toggle("good", right);
  mark.textContent = right ? "✓" : wrong ? "✗" : "";
  if (wrong && stage === REVEALED) mark.append(" ", make("b", {}, item.answer));
  const isTold = item.meaning && (right || stage === REVEALED);
  meaning.textContent = isTold ? `${item.answer}: ${item.meaning}` : "";
}

/** Check never moves or turns into another button, so a second tap does no harm. */
function draw() {
  gaps.forEach(drawMark);
  const isChecked = gaps.every((gap) => gap.stage > UNMARKED);
  const answered = gaps.filter((gap) => gap.value().trim()).length;
  byId("score").textContent = isChecked
    ? `${gaps.filter(isRight).length} of ${gaps.length} right`
    : `${answered} of ${gaps.length} answered`;
  byId("reveal").hidden = !(isChecked && gaps.some((gap) => gap.stage === MARKED && !isRight(gap)));
  byId("retry").hidden = !(answered || isChecked);
  byId("undo").hidden = !erased;
  stored((store) => store.setItem(STORE, JSON.stringify(work())));
}

/** A sandboxed frame or a strict browser refuses storage; the quiz then lasts until it closes. */
function stored(use) {
  try {
    return use(window.localStorage);
  } catch {
    return null;
  }
}

function restore(saved) {
  gaps.forEach((gap, at) => {
    const { value, stage } = saved?.[at] || { value: "", stage: UNMARKED };
    gap.fill(value);
    gap.stage = stage;
  });
  draw();
}

/** An answer that changes loses its mark until the next check. */
function changed(box) {
  gaps.find((gap) => gap.box === box).stage = UNMARKED;
  draw();
}

function markAll(stage) {
  gaps.forEach((gap) => (gap.stage = Math.max(gap.stage, stage)));
  erased = null;
  draw();
}

byId("check").onclick = () => markAll(MARKED);
byId("reveal").onclick = () => {
  markAll(REVEALED);
  byId("check").focus();
  gaps.find((gap) => !isRight(gap)).box.scrollIntoView({ block: "nearest" });
};
byId("retry").onclick = () => {
  erased = work();
  restore(null);
  byId("undo").focus();
  window.scrollTo(0, 0);
};
byId("undo").onclick = () => {
  const saved = erased;
  erased = null;
  restore(saved);
  byId("check").focus();
};

for (const test of JSON.parse(byId("data").textContent)) byId("tests").append(testSection(test));
restore(stored((store) => JSON.parse(store.getItem(STORE))));
const sizeBanks = () => banks.forEach((bank) => bank.resize());
window.onresize = sizeBanks;
sizeBanks();
