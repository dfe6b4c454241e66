// A small Minesweeper engine with flags and chords, and bugs that can be switched on. It knows nothing of Cogsweeper.

export const BUGS = {
  "flood-from-number": "a probed number opens its safe neighbours",
  "stale-numbers": "the first mine is moved, but the numbers are not counted again",
  "flag-no-shield": "a flagged square can be probed",
  "eager-chord": "a chord does not count the flags",
  "flags-win": "the game is won as soon as every mine is flagged",
};

/** A generator of numbers from 0 to 1, so that a seed always deals the same game. */
function seededRandom(seed) {
  let state = seed + 1;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (Math.imul(state ^ (state >>> 16), 0x45d9f3b) >>> 0) / 2 ** 32;
  };
}

/** One game. It is won once every safe square is uncovered and every mine is flagged. */
export class Game {
  width = 9;
  height = 9;
  total = 12;
  result = "unfinished";

  constructor(seed, bug) {
    this.bug = bug;
    this.random = seededRandom(seed);
    this.squares = [];
    for (let y = 0; y < this.height; y++) {
      for (let x = 0; x < this.width; x++) {
        this.squares.push({ x, y, isMine: false, isOpen: false, isFlagged: false, number: 0 });
      }
    }
    for (let dealt = 0; dealt < this.total; dealt++) this.#addMine();
    this.#countMines();
  }

  probe(x, y) {
    const square = this.#at(x, y);
    if (square.isOpen) return;
    if (square.isFlagged && this.bug !== "flag-no-shield") return;
    const isFirst = !this.squares.some((each) => each.isOpen);
    if (isFirst && square.isMine) this.#moveMine(square);
    this.#open(square, this.bug === "flood-from-number");
    this.#lookForWin();
  }

  flag(x, y) {
    const square = this.#at(x, y);
    square.isFlagged = !square.isOpen;
    this.#lookForWin();
  }

  unflag(x, y) {
    this.#at(x, y).isFlagged = false;
    this.#lookForWin();
  }

  chord(x, y) {
    const square = this.#at(x, y);
    const around = this.#around(square);
    const flags = around.filter((each) => each.isFlagged).length;
    if (!square.isOpen || (flags !== square.number && this.bug !== "eager-chord")) return;
    for (const each of around) {
      if (!each.isFlagged) this.#open(each);
    }
    this.#lookForWin();
  }

  /** The board as the player sees it: one string a row. */
  rows() {
    const symbols = this.squares.map((square) => {
      if (!square.isOpen) return square.isFlagged ? "F" : "#";
      return square.isMine ? "*" : square.number;
    });
    return Array.from({ length: this.height }, (_, y) => symbols.slice(y * this.width, (y + 1) * this.width).join(""));
  }

  /** Each mine as [x, y]. */
  mines() {
    return this.squares.filter((square) => square.isMine).map(({ x, y }) => [x, y]);
  }

  #at(x, y) {
    return this.squares[y * this.width + x];
  }

  #around(square) {
    return this.squares.filter((each) => Math.max(Math.abs(each.x - square.x), Math.abs(each.y - square.y)) === 1);
  }

  #addMine() {
    const free = this.squares.filter((square) => !square.isMine);
    free[Math.floor(this.random() * free.length)].isMine = true;
  }

  #moveMine(square) {
    this.#addMine();
    square.isMine = false;
    if (this.bug !== "stale-numbers") this.#countMines();
  }

  #countMines() {
    for (const square of this.squares) {
      square.number = this.#around(square).filter((each) => each.isMine).length;
    }
  }

  #open(square, alwaysFloods = false) {
    if (square.isOpen) return;
    square.isOpen = true;
    square.isFlagged = false;
    if (square.isMine) {
      this.result = "lost";
    } else if (square.number === 0 || alwaysFloods) {
      for (const each of this.#around(square)) {
        if (!each.isMine && !each.isFlagged) this.#open(each);
      }
    }
  }

  #lookForWin() {
    const isFlagged = this.squares.every((square) => square.isFlagged === square.isMine);
    const isCleared = this.squares.every((square) => square.isOpen || square.isMine);
    const isWon = isFlagged && (isCleared || this.bug === "flags-win");
    if (isWon && this.result === "unfinished") this.result = "won";
  }
}
