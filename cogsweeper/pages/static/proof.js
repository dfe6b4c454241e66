// Reads a list of steps one sentence at a time, lighting on the board what each is about.
import { bordersOf, boxColour } from "./boxes.js";
import { Words } from "./words.js";

// A name after "line " or a hyphen is part of a longer one, since a puzzle's lines are named for their ends.
const SQUARE_NAME = /(?<![\w-]|line )([A-Z]{1,3}[0-9]+)(?!\w)/;
// Where a plain text is split into sentences: after a stop and a space, or after a full-width stop.
const SENTENCE_END = /(?<=[.!?]["”]? )(?=[\p{Lu}0-9"“])|(?<=[。！？]”?)(?!”)/u;

/** The names in one of an element's data attributes, such as a step's `safe` or `clues`. */
function namesIn(element, role) {
  return JSON.parse(element.dataset[role] ?? "[]");
}

/** The squares whose names stand in a sentence. */
function namedBy(sentence) {
  return [...sentence.querySelectorAll("b")].map((name) => name.textContent);
}

function sentenceElement(text) {
  const sentence = document.createElement("span");
  sentence.className = "cw-sentence";
  sentence.textContent = text;
  return sentence;
}

/** The marks that a step proves, as pairs of a name and a mark. */
function marksOf(step) {
  const proviso = "conditional" in step.dataset ? "-if" : "";
  return [
    ...namesIn(step, "safe").map((name) => [name, `safe${proviso}`]),
    ...namesIn(step, "mines").map((name) => [name, `mine${proviso}`]),
  ];
}

/** By name, the part that each square or clue plays in a sentence: "clue", "boxed", "shared", or "part" of its step. */
function rolesIn(sentence) {
  const step = sentence.closest(".cw-step");
  const roles = new Map();
  // A later role replaces an earlier one.
  const give = (names, role) => {
    for (const name of names) roles.set(name, role);
  };
  for (const key of ["laid", "safe", "mines", "shared", "clues"]) give(namesIn(step, key), "part");
  // Borders say more than hatching does, and would be lost in it.
  if (!step.querySelector("[data-borders]")) give(namesIn(step, "shared"), "shared");
  for (const border of bordersOf(sentence)) give(border.squares, "boxed");
  give(namesIn(sentence.dataset.clues ? sentence : step, "clues"), "clue");
  return roles;
}

export class Proof {
  /** `panel` holds the steps, and `controls` the buttons with a `data-read` of -1, 0 or 1. */
  constructor(panel, controls) {
    this.panel = panel;
    this.controls = controls;
    this.current = null;
    panel.addEventListener("click", (event) => this.#pick(event.target));
    panel.addEventListener("pointermove", (event) => this.#followPointer(event));
    panel.addEventListener("pointerleave", () => this.#light(this.current));
    controls.addEventListener("click", (event) => {
      const way = event.target.closest("[data-read]")?.dataset.read;
      if (way === "0") this.read(null);
      else if (way) this.advance(Number(way));
    });
  }

  /** Take up the steps that are now in the panel, which are about this board. */
  load(board) {
    this.board = board;
    for (const paragraph of this.panel.querySelectorAll(".cw-step > p:not(:has(span))")) {
      paragraph.replaceChildren(...paragraph.textContent.split(SENTENCE_END).map(sentenceElement));
    }
    for (const sentence of this.panel.querySelectorAll(".cw-sentence:not(:has(b))")) this.#emboldenNames(sentence);
    this.read(null);
  }

  get allSentences() {
    return [...this.panel.querySelectorAll(".cw-sentence")];
  }

  /** The sentences that are not folded away. */
  get sentences() {
    return this.allSentences.filter((each) => !each.closest("details:not([open])"));
  }

  /** Read the next sentence for 1, or the one before for -1. Past either end comes the whole board again. */
  advance(way) {
    const sentences = this.sentences;
    const index = sentences.indexOf(this.current);
    const first = way > 0 ? sentences[0] : sentences.at(-1);
    const next = index < 0 ? first : sentences[index + way];
    this.read(next ?? null);
    this.#scrollToCurrent();
  }

  /** Go to the step that decides a square, or else to one that cites it, and say whether there is one. */
  readAbout(name) {
    const steps = this.#steps;
    const deciding = steps.find((step) => marksOf(step).some(([marked]) => marked === name));
    const step = deciding ?? steps.find((each) => namesIn(each, "clues").includes(name));
    this.#readStep(step);
    if (step) this.board.reveal(name, ...rolesIn(this.current).keys());
    return Boolean(step);
  }

  /** Make a sentence the one that is being read, or with null, stop reading. */
  read(sentence) {
    for (const element of this.panel.querySelectorAll("[aria-current]")) element.removeAttribute("aria-current");
    this.current = sentence;
    sentence?.setAttribute("aria-current", "true");
    sentence?.closest(".cw-step").setAttribute("aria-current", "step");
    this.#updateControls();
    this.#light(sentence);
    if (sentence) {
      this.board.reveal(...namedBy(sentence), ...rolesIn(sentence).keys());
      this.#keepBoardAboveControls();
    }
    this.panel.dispatchEvent(new Event("cw-read", { bubbles: true }));
  }

  /** Read a sentence, wherever it is folded away. With none, stop reading. */
  unfoldAndRead(sentence) {
    for (const fold of this.panel.querySelectorAll("details")) fold.open ||= fold.contains(sentence ?? null);
    this.read(sentence ?? null);
    this.#scrollToCurrent();
  }

  get #steps() {
    return [...this.panel.querySelectorAll(".cw-step")];
  }

  /** Unfold a step and read its first sentence. With no step, stop reading. */
  #readStep(step) {
    this.unfoldAndRead(step?.querySelector(".cw-sentence"));
  }

  /** On a phone the controls lie over the foot of the screen, so the page scrolls until they hide none of the board. */
  #keepBoardAboveControls() {
    const liesOverPage = getComputedStyle(this.controls).position === "fixed" && this.controls.offsetHeight > 0;
    if (!liesOverPage) return;
    const board = this.board.element.getBoundingClientRect();
    const hidden = board.bottom - this.controls.getBoundingClientRect().top;
    if (hidden > 0 || board.top < 0) scrollBy(0, board.top < 0 ? board.top : Math.min(Math.ceil(hidden), board.top));
  }

  /** Show which sentence is being read, repeat it for screen readers and phones, and enable the buttons that apply. */
  #updateControls() {
    const { controls, current, sentences } = this;
    const place = { number: sentences.indexOf(current) + 1, count: sentences.length };
    controls.querySelector("output").value = current ? new Words(controls).say("page.reading.place", place) : "";
    controls.querySelector(".cw-spoken").textContent = current?.textContent ?? "";
    for (const button of controls.querySelectorAll("[data-read]")) {
      button.disabled = button.dataset.read === "0" ? !current : !sentences.length;
    }
  }

  /** Answer a click in the panel: read the sentence or step that was clicked, or stop if it is being read. */
  #pick(target) {
    if (target.closest("[data-shows-hard-step]")) {
      this.#readStep(this.panel.querySelector("[data-hard]"));
      return;
    }
    const sentence = target.closest(".cw-sentence") ?? target.closest(".cw-step")?.querySelector(".cw-sentence");
    if (sentence) this.read(sentence === this.current ? null : sentence);
  }

  /** Light the sentence under the mouse. Only one that really moves counts, as reading on scrolls beneath a still one. */
  #followPointer(event) {
    const sentence = event.target.closest(".cw-sentence") ?? this.current;
    const hasMoved = event.pointerType === "mouse" && (event.movementX || event.movementY);
    if (hasMoved && sentence !== this.lit) this.#light(sentence);
  }

  /** Put each square's name in a sentence in bold, with the colour of the border that the square is in. */
  #emboldenNames(sentence) {
    const text = sentence.textContent;
    const borders = bordersOf(sentence);
    const parts = text.split(SQUARE_NAME).map((part) => {
      // Some patterns are called B1 or T2.
      const isPattern = text.includes(this.board.words.say("name.pattern", { name: part }));
      if (!this.board.squares.has(part) || !SQUARE_NAME.test(part) || isPattern) return part;
      const name = document.createElement("b");
      name.textContent = part;
      const border = borders.find(({ squares }) => squares.includes(part));
      if (border) name.style.setProperty("--box", boxColour(border.colour));
      return name;
    });
    sentence.replaceChildren(...parts);
  }

  /** Light on the board what a sentence is about, or with null, end the lighting. */
  #light(sentence) {
    this.lit = sentence;
    if (!this.board) return;
    const lighting = sentence ? this.#lightingOf(sentence) : null;
    if (lighting || this.board.lighting) this.board.light(lighting);
  }

  /** What `Board.light` takes for a sentence. Null if the sentence is about no square. */
  #lightingOf(sentence) {
    const roles = rolesIn(sentence);
    const named = new Set(namedBy(sentence));
    if (!roles.size && !named.size) return null;
    const marks = this.#marksKnownAt(sentence);
    return { roles, named, borders: bordersOf(sentence), marks, chosen: marks && this.#chosenBy(sentence) };
  }

  /** The names of the values of unknowns that have been proved up to a sentence. A step's own come with its last. */
  #chosenBy(sentence) {
    const step = sentence.closest(".cw-step");
    const isLast = sentence === [...step.querySelectorAll(".cw-sentence")].at(-1);
    const finished = this.#steps.slice(0, this.#steps.indexOf(step) + (isLast ? 1 : 0));
    return new Set(finished.flatMap((each) => namesIn(each, "chosen")));
  }

  /**
   * By name, the marks of all that has been proved up to a sentence, or of the layout that it shows. A step's result
   * appears with the last sentence that names it. Null for a passage that proves nothing.
   */
  #marksKnownAt(sentence) {
    const step = sentence.closest(".cw-step");
    if (step.dataset.laid) return new Map(namesIn(step, "laid").map((name) => [name, "laid"]));
    if (!step.dataset.safe && !step.dataset.mines && !("settlesUnknowns" in step.dataset)) return null;
    const steps = this.#steps;
    const marks = new Map(steps.slice(0, steps.indexOf(step)).flatMap(marksOf));
    const sentences = [...step.querySelectorAll(".cw-sentence")];
    for (const [name, mark] of marksOf(step)) {
      const provingSentence = sentences.findLast((each) => namedBy(each).includes(name)) ?? sentences.at(-1);
      if (sentences.indexOf(provingSentence) <= sentences.indexOf(sentence)) marks.set(name, mark);
    }
    return marks;
  }

  /** Bring the current step into view, or just its sentence if it is too tall. Only the panel scrolls, never the board. */
  #scrollToCurrent() {
    if (!this.current) return;
    const panel = this.panel.getBoundingClientRect();
    const step = this.current.closest(".cw-step").getBoundingClientRect();
    const wanted = step.height <= panel.height ? step : this.current.getBoundingClientRect();
    if (wanted.top < panel.top) this.panel.scrollTop -= panel.top - wanted.top;
    else if (wanted.bottom > panel.bottom) this.panel.scrollTop += wanted.bottom - panel.bottom;
  }
}
