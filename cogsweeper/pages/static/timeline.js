// Steps through a reviewed game. Each frame is the board just before a move; the last is the board at the end.
import { clamp } from "./boxes.js";
import { Words } from "./words.js";

/** The frames with all their odds. In the page, a frame lists only the odds that changed, with null for any that went. */
function withWholeOdds(frames) {
  const chances = new Map();
  const wholeFrames = [];
  for (const frame of frames) {
    const { odds } = frame.scene;
    if (!odds) {
      wholeFrames.push(frame);
      continue;
    }
    for (const [name, chance] of Object.entries(odds.squares)) {
      if (chance === null) chances.delete(name);
      else chances.set(name, chance);
    }
    const wholeOdds = { ...odds, squares: Object.fromEntries(chances) };
    wholeFrames.push({ ...frame, scene: { ...frame.scene, odds: wholeOdds } });
  }
  return wholeFrames;
}

/** An overlay that also marks each square whose exact chance is 0 or 1, since a frame's steps prove only its move. */
function withCertainties(overlay, names) {
  const { odds } = overlay;
  if (!odds || odds.error) return overlay;
  const marks = {};
  for (const name of names) {
    const chance = odds.squares[name] ?? odds.elsewhere;
    if (chance === 0) marks[name] = "safe";
    if (chance === 1) marks[name] = "mine";
  }
  return { ...overlay, marks: { ...marks, ...overlay.marks } };
}

export class Timeline {
  /** `data` has the `frames`, the number of the `opening` move, and the game's `log` if it can be played on,
   * which `has_other_mines` if the game's own are not known. */
  constructor(element, board, proof, data) {
    this.element = element;
    this.board = board;
    this.proof = proof;
    this.frames = withWholeOdds(data.frames);
    this.log = data.log;
    this.hasOtherMines = data.has_other_mines;
    this.texts = element.querySelectorAll(":scope > template");
    this.start = [...board.squares.keys()].map((name) => [name, board.cell(name)]);
    this.mistakes = [...element.querySelectorAll("[data-mistake]")].map((sign) => Number(sign.dataset.move));
    this.slider = element.querySelector(".cw-timeline input");
    this.slider.addEventListener("input", () => this.go(this.slider.valueAsNumber));
    element.addEventListener("click", (event) => this.#press(event.target.closest("button, [data-move]")));
    element.querySelector('[data-go="mistake"]').disabled = !this.mistakes.length;
    this.go(data.opening);
  }

  /** Show the move with this number, from 1, or the nearest that there is. */
  go(move) {
    this.move = clamp(move, 1, this.frames.length);
    this.#showBoard();
    this.proof.panel.replaceChildren(this.texts[this.move - 1].content.cloneNode(true));
    this.proof.panel.scrollTop = 0;
    this.proof.load(this.board);
    this.#showPlaceOnTimeline();
  }

  /** Go to the next mistake for 1, or the one before for -1, starting again past either end. */
  goToMistake(way) {
    const { mistakes, move } = this;
    if (!mistakes.length) return;
    if (way > 0) this.go(mistakes.find((mistake) => mistake > move) ?? mistakes[0]);
    else this.go(mistakes.findLast((mistake) => mistake < move) ?? mistakes.at(-1));
  }

  /** Go to the move that first changed a square. */
  goToSquare(name) {
    const index = this.frames.findIndex((frame) => Object.hasOwn(frame.shown, name));
    if (index >= 0) this.go(index + 1);
  }

  /** Draw the board as it stood just before the current move, with that move's overlay. */
  #showBoard() {
    const texts = new Map(this.start);
    for (const frame of this.frames.slice(0, this.move - 1)) {
      for (const [name, shown] of Object.entries(frame.shown)) texts.set(name, String(shown));
    }
    const overlay = this.frames[this.move - 1].scene;
    this.board.write(texts);
    this.board.show(withCertainties(overlay, this.board.squares.keys()));
    this.board.reveal(overlay.played?.[0]);
  }

  /** Move the slider to the current move, tell screen readers its heading and verdict, and highlight its sign. */
  #showPlaceOnTimeline() {
    const [heading, verdict] = this.proof.panel.children;
    const parts = { label: heading.textContent.trim(), text: verdict.textContent };
    this.slider.value = this.move;
    this.slider.setAttribute("aria-valuetext", this.board.words.say("page.labelled", parts));
    this.element.querySelector(".cw-signs [aria-current]")?.removeAttribute("aria-current");
    this.element.querySelector(`.cw-signs [data-move="${this.move}"]`)?.setAttribute("aria-current", "true");
  }

  /** Offer the game up to the current move. The app plays on from it; a page that stands alone saves it instead. */
  #tryAgain() {
    const lines = this.log.trimEnd().split("\n");
    // A log has a header, then a line for each move, and last a line with the layout.
    const text = [...lines.slice(0, this.move), lines.at(-1), ""].join("\n");
    const detail = { text, hasOtherMines: this.hasOtherMines };
    const event = new CustomEvent("cw-try-again", { bubbles: true, cancelable: true, detail });
    this.element.dispatchEvent(event);
    if (!event.defaultPrevented) this.#download(text);
  }

  /** Save a game log as a file, and say how to play on from it. */
  #download(text) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([text]));
    link.download = `before-move-${this.move}.jsonl`;
    link.click();
    const notice = this.element.querySelector(".cw-again");
    const command = `cogsweeper play ${link.download}`;
    notice.textContent = new Words(this.element).say("page.game.saved", { command });
    notice.hidden = false;
  }

  /** Do what a button's `data-again`, `data-go` or `data-move` asks for, if it has one. */
  #press(button) {
    const { go, move, again } = button?.dataset ?? {};
    if (again !== undefined) this.#tryAgain();
    else if (go === "mistake") this.goToMistake(1);
    else if (go) this.go(this.move + Number(go));
    else if (move) {
      this.go(Number(move));
      this.element.querySelector(".cw-columns").scrollIntoView({ block: "nearest" });
    }
  }
}
