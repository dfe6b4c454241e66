// Reads a list of steps one sentence at a time, lighting on the board what each is about.
import { boxColour } from "./boxes.js";

// Some patterns are called B1 or T2, and lines are named for their ends.
const SQUARE_NAME = /(?<![\w-]|line )([A-Z]{1,3}[0-9]+)(?!\w| pattern)/;
// A count against the total is one long sentence, whose parts are best lit one by one.
const SENTENCE_END = /(?<=[.!?]["”]? )(?=[A-Z0-9"“])|(?<=\); )/;

function namesIn(step, role) {
  return JSON.parse(step.dataset[role] ?? "[]");
}

function namedBy(sentence) {
  return [...sentence.querySelectorAll("b")].map((name) => name.textContent);
}

// A step's text ends with the name of its pattern, which its heading already shows.
function withoutTag(text, tag) {
  const ending = [` (${tag})`, ` (${tag} pattern)`].find((each) => text.endsWith(each));
  return ending ? text.slice(0, -ending.length) : text;
}

function sentenceOf(text) {
  return Object.assign(document.createElement("span"), { className: "cw-sentence", textContent: text });
}

function setsOf(sentence) {
  return JSON.parse(sentence.dataset.sets ?? "[]").map(([label, squares, minus]) => ({ label, squares, minus }));
}

export class Proof {
  /** `panel` holds the steps, and `controls` the buttons with a `data-read` of -1, 0 or 1. */
  constructor(panel, controls) {
    this.panel = panel;
    this.controls = controls;
    this.current = null;
    panel.addEventListener("click", (event) => this.#pick(event.target));
    // Only a mouse that really moves counts: reading on scrolls the text beneath a still one.
    panel.addEventListener("pointermove", (event) => {
      const sentence = event.target.closest(".cw-sentence") ?? this.current;
      const hasMoved = event.pointerType === "mouse" && (event.movementX || event.movementY);
      if (hasMoved && sentence !== this.lit) this.#light(sentence);
    });
    panel.addEventListener("pointerleave", () => this.#light(this.current));
    controls.addEventListener("click", (event) => {
      const way = event.target.closest("[data-read]")?.dataset.read;
      if (way === "0") this.read(null);
      else if (way) this.advance(Number(way));
    });
  }

  /** Take up the steps that are now in the panel. */
  load(board) {
    this.board = board;
    for (const paragraph of this.panel.querySelectorAll(".cw-step > p:not(:has(span))")) {
      const text = withoutTag(paragraph.textContent, paragraph.parentElement.querySelector(".cw-tag")?.textContent);
      paragraph.replaceChildren(...text.split(SENTENCE_END).map(sentenceOf));
    }
    for (const sentence of this.panel.querySelectorAll(".cw-sentence:not(:has(b))")) this.#markNames(sentence);
    this.read(null);
  }

  get sentences() {
    return [...this.panel.querySelectorAll(".cw-sentence")].filter((each) => !each.closest("details:not([open])"));
  }

  /** Past either end comes the whole board again. */
  advance(way) {
    const sentences = this.sentences;
    const at = sentences.indexOf(this.current);
    this.read((at < 0 ? sentences.at(way > 0 ? 0 : -1) : sentences[at + way]) ?? null);
    this.#scrollToCurrent();
  }

  /** Go to the step that decides a square, or else to one that cites it, and say whether there is one. */
  readAbout(name) {
    const steps = [...this.panel.querySelectorAll(".cw-step")];
    const having = (...roles) => steps.find((step) => roles.some((role) => namesIn(step, role).includes(name)));
    const step = having("safe", "mines") ?? having("clues");
    step?.closest("details")?.setAttribute("open", "");
    this.read(step?.querySelector(".cw-sentence") ?? null);
    this.#scrollToCurrent();
    return Boolean(step);
  }

  read(sentence) {
    for (const element of this.panel.querySelectorAll("[aria-current]")) element.removeAttribute("aria-current");
    this.current = sentence;
    sentence?.setAttribute("aria-current", "true");
    sentence?.closest(".cw-step").setAttribute("aria-current", "step");
    const sentences = this.sentences;
    this.controls.querySelector("output").value = sentence
      ? `${sentences.indexOf(sentence) + 1} of ${sentences.length}`
      : "";
    this.controls.querySelector(".cw-spoken").textContent = sentence?.textContent ?? "";
    for (const button of this.controls.querySelectorAll("[data-read]")) {
      button.disabled = button.dataset.read === "0" ? !sentence : !sentences.length;
    }
    this.#light(sentence);
    if (sentence) this.board.reveal(...namedBy(sentence), ...(this.board.lighting?.roles.keys() ?? []));
  }

  #pick(target) {
    const sentence = target.closest(".cw-sentence") ?? target.closest(".cw-step")?.querySelector(".cw-sentence");
    if (sentence) this.read(sentence === this.current ? null : sentence);
  }

  // A name takes the colour of its box.
  #markNames(sentence) {
    const sets = setsOf(sentence);
    const parts = sentence.textContent.split(SQUARE_NAME).map((part) => {
      if (!SQUARE_NAME.test(part) || !this.board.squares.has(part)) return part;
      const name = Object.assign(document.createElement("b"), { textContent: part });
      const box = sets.findIndex(({ squares, minus }) => squares.includes(part) || minus.includes(part));
      if (box >= 0) name.style.setProperty("--box", boxColour(box));
      return name;
    });
    sentence.replaceChildren(...parts);
  }

  #light(sentence) {
    this.lit = sentence;
    if (!this.board || (!sentence && !this.board.lighting)) return;
    if (!sentence) return this.board.light(null);
    const step = sentence.closest(".cw-step");
    const named = new Set(namedBy(sentence));
    const roles = new Map();
    const give = (names, role) => {
      for (const name of names) roles.set(name, role);
    };
    const sets = setsOf(sentence);
    for (const key of ["laid", "safe", "mines", "shared", "clues"]) give(namesIn(step, key), "part");
    // Boxes say more than hatching does, and would be lost in it.
    if (!step.querySelector("[data-sets]")) give(namesIn(step, "shared"), "shared");
    for (const { squares, minus } of sets) give([...squares, ...minus], "boxed");
    give(namesIn(sentence.dataset.clues ? sentence : step, "clues"), "clue");
    const marks = this.#knownAt(step, sentence);
    this.board.light(roles.size || named.size ? { roles, named, sets, marks } : null);
  }

  // The board shows what has been proved so far. A step's result appears with the last sentence that names it.
  #knownAt(current, sentence) {
    if (current.dataset.laid) return new Map(namesIn(current, "laid").map((name) => [name, "laid"]));
    if (!current.dataset.safe && !current.dataset.mines) return null;
    const sentences = [...current.querySelectorAll(".cw-sentence")];
    const lastToName = (name) => sentences.findLast((each) => namedBy(each).includes(name)) ?? sentences.at(-1);
    const isReached = (name) => sentences.indexOf(lastToName(name)) <= sentences.indexOf(sentence);
    const marks = new Map();
    let isLater = false;
    for (const step of this.panel.querySelectorAll(".cw-step")) {
      const proviso = "conditional" in step.dataset ? "-if" : "";
      for (const [key, mark] of [
        ["safe", `safe${proviso}`],
        ["mines", `mine${proviso}`],
      ]) {
        for (const name of namesIn(step, key)) marks.set(name, (step === current ? isReached(name) : !isLater) && mark);
      }
      isLater ||= step === current;
    }
    return marks;
  }

  // Only the panel scrolls, so that the board never moves.
  #scrollToCurrent() {
    if (!this.current) return;
    const [panel, sentence] = [this.panel, this.current].map((each) => each.getBoundingClientRect());
    const step = this.current.closest(".cw-step").getBoundingClientRect();
    const { top, bottom } = step.height <= panel.height ? step : sentence;
    this.panel.scrollTop += Math.min(top - panel.top, Math.max(bottom - panel.bottom, 0));
  }
}
