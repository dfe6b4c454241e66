// A drawn board, brought to life: it shows scenes, lights squares, and moves a cursor by keyboard.

const HIDDEN = new Set(["#", "F", "?"]);
const CELL_WORDS = {
  "#": "covered",
  F: "flagged",
  "?": "question mark",
  _: "uncovered",
  "*": "a mine",
  "~": "no square",
};
const MARK_WORDS = { safe: "proven safe", mine: "a proven mine", laid: "holds a mine", wrong: "in question" };
const SIGNS = {
  played: "[data-played]",
  safe: '[data-mark="safe"]:not([data-cell="F"], [data-best])',
  mine: '[data-mark="mine"]:not([data-cell="F"])',
  best: "[data-best]",
  odds: "[data-odds] td",
  flag: '[data-mark="safe"][data-cell="F"]',
  wrong: '[data-mark="wrong"]',
  clue: '[data-lit="clue"]',
  shared: '[data-lit="shared"]',
  named: "[data-named]",
};
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function put(element, attribute, value) {
  if (value === undefined || value === false) element.removeAttribute(attribute);
  else if (element.getAttribute(attribute) !== value) element.setAttribute(attribute, value === true ? "" : value);
}

// Rounding must never show a doubt as a certainty.
function percent(chance, digits) {
  const least = 10 ** -digits;
  const value = chance > 0 && chance < 1 ? Math.min(Math.max(100 * chance, least), 100 - least) : 100 * chance;
  return String(Number(value.toFixed(digits)));
}

export class Board {
  constructor(stage) {
    this.element = stage.querySelector(".cw-board");
    this.readout = stage.querySelector(".cw-readout");
    this.legend = stage.querySelector(".cw-legend");
    this.squares = new Map([...this.element.querySelectorAll("td")].map((cell) => [cell.dataset.square, cell]));
    this.scene = {};
    this.lighting = null;
    this.wantsOdds = true;
    this.cursor = [...this.squares.values()].find((cell) => cell.dataset.cell !== "~");
    for (const cell of this.squares.values()) cell.tabIndex = cell === this.cursor ? 0 : -1;
    this.element.querySelector("table").setAttribute("role", "grid");
    this.element.addEventListener("keydown", (event) => this.#steer(event));
    this.element.addEventListener("focusin", (event) => this.#settle(event.target));
    this.element.addEventListener("pointerover", (event) => this.#describe(event.target.closest("td")));
    for (const type of ["pointerleave", "focusout"]) this.element.addEventListener(type, () => this.#describe(null));
  }

  cell(name) {
    return this.squares.get(name)?.dataset.cell;
  }

  isHidden(name) {
    return HIDDEN.has(this.cell(name));
  }

  /** The name of the square that an event happened on, if any. */
  nameAt(event) {
    return event.target.closest?.("td")?.dataset.square;
  }

  /** The rows as board text, spaced only if a clue needs it. */
  text() {
    const gap = this.element.querySelector("[data-long]") ? " " : "";
    const rows = [...this.element.querySelectorAll("tr:has(td)")];
    return rows
      .map((row) => [...row.querySelectorAll("td")].map((cell) => cell.dataset.cell).join(gap) + "\n")
      .join("");
  }

  /** Change what squares show, from pairs of a name and board text. */
  write(changes) {
    for (const [name, text] of changes) {
      const cell = this.squares.get(name);
      if (!cell || cell.dataset.cell === text) continue;
      cell.dataset.cell = cell.textContent = text;
      put(cell, "data-long", text.length > 3 ? "very" : text.length > 1);
    }
  }

  /** A scene has `marks` by name, `odds`, the `best` square and those being `played`, each optional. */
  show(scene) {
    this.scene = scene;
    this.#paint();
  }

  showOdds(shown) {
    this.wantsOdds = shown;
    this.#paint();
  }

  /** Lighting has `roles` by name, the `named` squares, and perhaps `marks` to show in place of the scene. Null ends it. */
  light(lighting) {
    this.lighting = lighting;
    this.#paint();
  }

  focus(name) {
    (this.squares.get(name) ?? this.cursor).focus();
  }

  /** Scroll a board that is larger than its frame, but never the page. */
  reveal(name) {
    const cell = this.squares.get(name)?.getBoundingClientRect();
    if (!cell) return;
    const frame = this.element.querySelector(".cw-scroll");
    const box = frame.getBoundingClientRect();
    const margin = 2 * cell.width;
    if (cell.left < box.left + margin || cell.right > box.right - margin)
      frame.scrollLeft += cell.left - box.left - box.width / 2;
    if (cell.top < box.top || cell.bottom > box.bottom) frame.scrollTop += cell.top - box.top - box.height / 2;
  }

  #chance(name) {
    const odds = this.scene.odds;
    if (!odds || !this.isHidden(name)) return undefined;
    return (Object.hasOwn(odds.squares ?? {}, name) ? odds.squares[name] : odds.elsewhere) ?? undefined;
  }

  #paint() {
    const { odds, best, played } = this.scene;
    const isArguing = Boolean(this.lighting?.marks);
    const marks = this.lighting?.marks ?? new Map(Object.entries(this.scene.marks ?? {}));
    put(this.element, "data-odds", this.wantsOdds && Boolean(odds) && !isArguing);
    put(this.element, "data-reading", this.lighting !== null);
    for (const [name, cell] of this.squares) {
      const chance = this.#chance(name);
      const mark = marks.get(name);
      put(cell, "data-mark", (mark === "wrong" || this.isHidden(name)) && mark);
      put(cell, "data-best", name === best && !isArguing);
      put(cell, "data-played", played?.includes(name));
      put(cell, "data-lit", this.lighting?.roles.get(name));
      put(cell, "data-named", this.lighting?.named.has(name));
      put(cell, "data-figure", chance !== undefined && chance !== odds.elsewhere && percent(chance, 0));
      put(cell, "aria-label", this.#words(cell));
      cell.removeAttribute("title");
      // Whole percents: the eye sees no finer, and most squares are then spared a repaint at each move.
      put(cell, "style", chance !== undefined && `--odds:${percent(chance, 0)}%`);
    }
    for (const entry of this.legend.children) entry.hidden = !this.element.querySelector(SIGNS[entry.dataset.for]);
    this.#describe(this.described);
  }

  #words(cell) {
    const { square, cell: text, mark, best } = cell.dataset;
    const chance = this.#chance(square);
    const error = this.scene.odds?.error;
    const parts = [CELL_WORDS[text] ?? `shows ${text}`];
    if (mark) parts.push(text === "F" && mark === "safe" ? "wrongly: it is safe" : MARK_WORDS[mark]);
    else if (chance !== undefined && error)
      parts.push(`about ${percent(chance, 1)}% chance of a mine (±${percent(error, 1)})`);
    else if (chance !== undefined) parts.push(`${percent(chance, 2)}% chance of a mine`);
    if (best !== undefined) parts.push("recommended");
    return `${square}: ${parts.join(", ")}`;
  }

  #describe(cell) {
    this.described = cell;
    this.readout.textContent = cell ? this.#words(cell) : "";
    if (cell && this.#chance(cell.dataset.square) !== undefined) cell.title = this.readout.textContent;
  }

  #settle(cell) {
    if (!cell.dataset.square) return;
    this.cursor.tabIndex = -1;
    this.cursor = cell;
    cell.tabIndex = 0;
    this.#describe(cell);
  }

  #steer(event) {
    const step = ARROWS[event.key];
    if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    // A graph has one node a row, so every arrow goes to the next or the last.
    const [across, down] = this.element.dataset.shape === "graph" ? [0, step[0] + step[1]] : step;
    const rows = this.element.querySelector("table").rows;
    let [x, y] = [this.cursor.cellIndex, this.cursor.parentElement.rowIndex];
    let next;
    do next = rows[(y += down)]?.cells[(x += across)];
    while (next?.dataset.cell === "~");
    if (next?.dataset.square) this.focus(next.dataset.square);
  }
}
