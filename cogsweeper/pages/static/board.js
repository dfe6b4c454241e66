// A drawn board, brought to life: it shows overlays, lights and boxes squares, and moves a cursor by keyboard.
import { Boxes } from "./boxes.js";

const HIDDEN = new Set(["#", "F", "?"]);
const CELL_WORDS = {
  "#": "covered",
  F: "flagged",
  "?": "question mark",
  _: "uncovered",
  "*": "a mine",
  "~": "no square",
};
const MARK_WORDS = {
  safe: "proven safe",
  mine: "a proven mine",
  "safe-if": "safe if the board was read rightly",
  "mine-if": "a mine if the board was read rightly",
  laid: "holds a mine",
  wrong: "in question",
};
const SIGNS = {
  played: "[data-played]",
  safe: '[data-mark="safe"]:not([data-cell="F"], [data-best])',
  mine: '[data-mark="mine"]:not([data-cell="F"])',
  "safe-if": '[data-mark="safe-if"]',
  "mine-if": '[data-mark="mine-if"]:not([data-cell="F"])',
  doubted: "[data-doubted]",
  best: "[data-best]",
  odds: "[data-odds] td",
  flag: '[data-mark="safe"][data-cell="F"]',
  wrong: '[data-mark="wrong"]',
  clue: '[data-lit="clue"]',
  shared: '[data-lit="shared"]',
  named: '[data-named]:not([data-lit="boxed"], [data-lit="clue"])',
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
    this.regions = new Map([...this.element.querySelectorAll(".cw-region")].map((each) => [each.dataset.place, each]));
    this.kinds = new Map(Object.entries(JSON.parse(this.element.dataset.kinds ?? "{}")));
    this.borneAtStart = new Map([...this.squares].map(([name, cell]) => [name, cell.dataset.borne]));
    this.boxes = new Boxes(this.element.querySelector(".cw-plane"), this.squares);
    this.scene = {};
    this.lighting = null;
    this.wantsOdds = true;
    this.cursor = [...this.squares.values()].find((cell) => cell.dataset.cell !== "~");
    for (const cell of this.squares.values()) cell.tabIndex = cell === this.cursor ? 0 : -1;
    this.element.querySelector("table").setAttribute("role", "grid");
    this.element.addEventListener("keydown", (event) => this.#steer(event));
    this.element.addEventListener("focusin", (event) => this.#settle(event.target));
    this.element.addEventListener("pointerover", (event) => this.#describe(event.target.closest("td")));
    for (const region of this.regions.values()) {
      region.addEventListener("pointerenter", () => this.boxes.draw([this.#boxOf(region)]));
      region.addEventListener("pointerleave", () => this.boxes.draw(this.lighting?.sets ?? []));
    }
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

  /** Change what squares show, from pairs of a name and board text. A clue that a square bore at the start stays. */
  write(changes) {
    for (const [name, token] of changes) {
      const cell = this.squares.get(name);
      const [text, clue] = /^[#F?_*][^,:]/.test(token) ? [token[0], token.slice(1)] : [token];
      const borne = clue ? this.#drawn(clue) : this.borneAtStart.get(name);
      if (!cell || (cell.dataset.cell === text && cell.dataset.borne === borne)) continue;
      const shown = text in CELL_WORDS ? text : this.#drawn(text);
      cell.dataset.cell = text;
      cell.textContent = shown;
      if (borne) cell.append(Object.assign(document.createElement("b"), { textContent: borne }));
      put(cell, "data-borne", borne);
      put(cell, "data-long", shown.length > 3 ? "very" : shown.length > 1);
    }
  }

  /** A scene has `marks` by name, `odds`, the `best` square, and those `played` and `doubted`, each optional. */
  show(scene) {
    this.scene = scene;
    this.#paint();
  }

  showOdds(shown) {
    this.wantsOdds = shown;
    this.#paint();
  }

  /** Lighting has `roles` by name, the `named` squares, and perhaps `sets` to box and `marks` to show instead. Null ends it. */
  light(lighting) {
    this.lighting = lighting;
    this.#paint();
  }

  focus(name) {
    (this.squares.get(name) ?? this.cursor).focus();
  }

  /** Scroll a board that is larger than its frame, but never the page, to as many of these places as fit. */
  reveal(...names) {
    const rects = names.flatMap((name) => (this.squares.get(name) ?? this.regions.get(name))?.getBoundingClientRect() ?? []);
    if (!rects.length) return;
    const frame = this.element.querySelector(".cw-scroll");
    const box = frame.getBoundingClientRect();
    // The labels are pinned over the first row and column, and a neighbour beyond helps the eye.
    const margin = rects[0].width;
    const shift = (near, far, length) => {
      const [from, to] = [box[near] + margin, box[near] + length - margin / 2];
      let [start, end] = [rects[0][near], rects[0][far]];
      for (const rect of rects) {
        const [first, last] = [Math.min(start, rect[near]), Math.max(end, rect[far])];
        if (last - first <= to - from) [start, end] = [first, last];
      }
      return start < from || end > to ? (start + end - from - to) / 2 : 0;
    };
    frame.scrollBy(shift("left", "right", frame.clientWidth), shift("top", "bottom", frame.clientHeight));
  }

  #drawn(clue) {
    const [number, kind = ""] = clue.replace(/[()]/g, "").split(":");
    return (this.kinds.get(kind) ?? "#").replaceAll("#", number);
  }

  #boxOf(region) {
    return { label: region.querySelector("b").textContent, squares: JSON.parse(region.dataset.squares), minus: [] };
  }

  #chance(name) {
    const odds = this.scene.odds;
    if (!odds || !this.isHidden(name)) return undefined;
    return (Object.hasOwn(odds.squares ?? {}, name) ? odds.squares[name] : odds.elsewhere) ?? undefined;
  }

  #paint() {
    const { odds, best, played, doubted } = this.scene;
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
      put(cell, "data-doubted", doubted?.includes(name));
      put(cell, "data-lit", this.lighting?.roles.get(name));
      put(cell, "data-named", this.lighting?.named.has(name));
      put(cell, "data-figure", chance !== undefined && chance !== odds.elsewhere && percent(chance, 0));
      put(cell, "aria-label", this.#words(cell));
      cell.removeAttribute("title");
      // Whole percents: the eye sees no finer, and most squares are then spared a repaint at each move.
      const level = chance === undefined ? "" : `${percent(chance, 0)}%`;
      if (cell.style.getPropertyValue("--odds") !== level) cell.style.setProperty("--odds", level);
    }
    for (const [name, region] of this.regions) {
      put(region, "data-mark", marks.get(name) === "wrong" && "wrong");
      put(region, "data-lit", this.lighting?.roles.get(name));
    }
    this.boxes.draw(this.lighting?.sets ?? []);
    for (const entry of this.legend.children) entry.hidden = !this.element.querySelector(SIGNS[entry.dataset.for]);
    this.#describe(this.described);
  }

  #words(cell) {
    const { square, cell: text, mark, best } = cell.dataset;
    const chance = this.#chance(square);
    const error = this.scene.odds?.error;
    const parts = [CELL_WORDS[text] ?? `shows ${cell.firstChild.textContent}`];
    if (cell.dataset.borne) parts.push(`bears ${cell.dataset.borne}`);
    if (mark) parts.push(text === "F" && mark === "safe" ? "wrongly: it is safe" : MARK_WORDS[mark]);
    else if (chance !== undefined && error)
      parts.push(`about ${percent(chance, 1)}% chance of a mine (±${percent(error, 1)})`);
    else if (chance !== undefined) parts.push(`${percent(chance, 2)}% chance of a mine`);
    if ("doubted" in cell.dataset) parts.push("may be misread");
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
    const next = this.#nearest(step);
    if (next) this.focus(next.dataset.square);
  }

  // By where squares are drawn, so that it serves any tiling or graph. Straying from the line costs more than distance.
  #nearest([across, down]) {
    const middle = (cell) => [cell.offsetLeft + cell.offsetWidth / 2, cell.offsetTop + cell.offsetHeight / 2];
    const [x, y] = middle(this.cursor);
    let [nearest, least] = [null, Infinity];
    for (const cell of this.squares.values()) {
      const [toX, toY] = middle(cell);
      const ahead = (toX - x) * across + (toY - y) * down;
      const aside = Math.abs((toX - x) * down - (toY - y) * across);
      const cost = ahead + 1.5 * aside;
      if (ahead > 2 && aside <= 2 * ahead && cost < least && cell.dataset.cell !== "~") [nearest, least] = [cell, cost];
    }
    return nearest;
  }
}
