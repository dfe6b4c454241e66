// A drawn board, brought to life: it shows overlays, lights and boxes squares, and moves a cursor by keyboard.
import { Boxes, bordersOf, clamp } from "./boxes.js";
import { Words } from "./words.js";

const HIDDEN = new Set(["#", "F", "?"]);
const HOLE = "~";
// For each board text that is no number, how the key of its words ends.
const STATE_NAMES = { "#": "covered", F: "flagged", "?": "question", _: "uncovered", "*": "exploded", "~": "hole" };
// A square's state followed by a clue that it bears, as in "#3". A comma or colon would make "?" part of a clue.
const STATE_WITH_CLUE = /^[#F?_*][^,:]/;
const LONGEST_PLAIN_CLUE = 3;
// For each entry of the legend, a selector for what it explains.
const SIGNS = {
  shaded: "[data-shaded]",
  played: "[data-played]",
  safe: '[data-mark="safe"]:not([data-cell="F"], [data-best])',
  mine: '[data-mark="mine"]:not([data-cell="F"])',
  "safe-if": '[data-mark="safe-if"]',
  "mine-if": '[data-mark="mine-if"]:not([data-cell="F"])',
  doubted: "[data-doubted]",
  "doubted-side": ".cw-doubted-side",
  best: "[data-best]",
  odds: "[data-odds] td",
  flag: '[data-mark="safe"][data-cell="F"]',
  wrong: '[data-mark="wrong"]',
  clue: '[data-lit="clue"]',
  shared: '[data-lit="shared"]',
  badge: "[data-badge]",
  note: "[data-note]",
  named: '[data-named]:not([data-lit="boxed"], [data-lit="clue"])',
};
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
// When an arrow key looks for the next square, straying from its line counts for more than distance along it.
const COST_OF_STRAYING = 1.5;
const STEEPEST_STRAYING = 2; // pixels aside for each pixel ahead
const LEAST_STEP = 2; // in pixels

/** Set an attribute to a text, or to nothing for `true`. `false` and `undefined` remove it. */
function setAttribute(element, attribute, value) {
  if (value === undefined || value === false) {
    element.removeAttribute(attribute);
    return;
  }
  const text = value === true ? "" : value;
  if (element.getAttribute(attribute) !== text) element.setAttribute(attribute, text);
}

/** A chance as a percentage with at most so many decimal places. It is "0" or "100" only for a certainty. */
function percentFigure(chance, places) {
  const least = 10 ** -places;
  const isCertain = chance <= 0 || chance >= 1;
  const percent = isCertain ? 100 * chance : clamp(100 * chance, least, 100 - least);
  return String(Number(percent.toFixed(places)));
}

/** Of some badges by bearer, those that a square bears: its own, and that of the letter which it shows. */
function badgesAt(badges, cell) {
  const [letter] = cell.dataset.cell.split(":");
  return [cell.dataset.square, letter].filter((bearer) => Object.hasOwn(badges, bearer)).map((each) => badges[each]);
}

/** Write some badges in a corner of a square, in place of any earlier ones of their kind: "badge" or "note". */
function paintBadge(cell, kind, badges) {
  cell.querySelector(`[data-${kind}]`)?.remove();
  if (!badges.length) return;
  const sign = document.createElement("i");
  sign.dataset[kind] = badges.map((badge) => badge.text).join(" ");
  cell.append(sign);
}

function centreOf(cell) {
  return [cell.offsetLeft + cell.offsetWidth / 2, cell.offsetTop + cell.offsetHeight / 2];
}

/**
 * How far to scroll along one axis so that the first of some spans, and as many of the others as fit with it, lie
 * between `from` and `to`. Each span is a pair of a start and an end. The answer is 0 if they lie there already.
 */
function scrollNeeded(spans, from, to) {
  let [start, end] = spans[0];
  for (const [spanStart, spanEnd] of spans) {
    const widerStart = Math.min(start, spanStart);
    const widerEnd = Math.max(end, spanEnd);
    if (widerEnd - widerStart <= to - from) {
      start = widerStart;
      end = widerEnd;
    }
  }
  if (start >= from && end <= to) return 0;
  return (start + end) / 2 - (from + to) / 2;
}

export class Board {
  /** `stage` holds the board, the line that describes a square, and the legend. */
  constructor(stage) {
    this.element = stage.querySelector(".cw-board");
    this.readout = stage.querySelector(".cw-readout");
    this.legend = stage.querySelector(".cw-legend");
    this.words = new Words(this.element);
    const cells = [...this.element.querySelectorAll("td")];
    const regionClues = [...this.element.querySelectorAll(".cw-region")];
    this.squares = new Map(cells.map((cell) => [cell.dataset.square, cell]));
    this.regions = new Map(regionClues.map((clue) => [clue.dataset.place, clue]));
    this.clueForms = new Map(Object.entries(JSON.parse(this.element.dataset.clueForms ?? "{}")));
    this.borneAtStart = new Map(cells.map((cell) => [cell.dataset.square, cell.dataset.borne]));
    const anchor = JSON.parse(this.element.dataset.anchor);
    this.boxes = new Boxes(this.element.querySelector(".cw-plane"), this.squares, anchor);
    this.scene = {};
    this.notes = {};
    this.lighting = null;
    this.wantsOdds = true;
    this.cursor = cells.find((cell) => cell.dataset.cell !== HOLE);
    for (const cell of cells) cell.tabIndex = cell === this.cursor ? 0 : -1;
    this.element.querySelector("table").setAttribute("role", "grid");
    this.#listen();
  }

  /** The board text of a square. */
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
    for (const [name, text] of changes) {
      const cell = this.squares.get(name);
      if (!cell) continue;
      if (STATE_WITH_CLUE.test(text)) this.#writeSquare(cell, text[0], this.#drawnClue(text.slice(1)));
      else this.#writeSquare(cell, text, this.borneAtStart.get(name));
    }
  }

  /** Show an overlay: `marks`, `badges`, `odds`, the `best` square, and those `played` and `doubted`, each optional. */
  show(scene) {
    this.scene = scene;
    this.#paint();
  }

  /** Show the player's own notes on unknowns, which have the form of an overlay's `badges`. */
  showNotes(notes) {
    this.notes = notes;
    this.#paint();
  }

  showOdds(shown) {
    this.wantsOdds = shown;
    this.#paint();
  }

  /**
   * Light what a sentence is about: `roles` by name, the `named` squares, the `borders` of its sets, and perhaps
   * `marks` to show in place of the overlay's. Null ends the lighting.
   */
  light(lighting) {
    this.lighting = lighting;
    this.#paint();
  }

  focus(name) {
    (this.squares.get(name) ?? this.cursor).focus();
  }

  /** Scroll a board that is larger than its frame, but never the page, to as many of these places as fit. */
  reveal(...names) {
    const elements = names.map((name) => this.squares.get(name) ?? this.regions.get(name)).filter(Boolean);
    if (!elements.length) return;
    const rects = elements.map((element) => element.getBoundingClientRect());
    const frame = this.element.querySelector(".cw-scroll");
    const { left, top } = frame.getBoundingClientRect();
    // The labels are pinned over the first row and column, and a neighbour beyond helps the eye.
    const margin = rects[0].width;
    const spansAcross = rects.map((rect) => [rect.left, rect.right]);
    const spansDown = rects.map((rect) => [rect.top, rect.bottom]);
    frame.scrollBy(
      scrollNeeded(spansAcross, left + margin, left + frame.clientWidth - margin / 2),
      scrollNeeded(spansDown, top + margin, top + frame.clientHeight - margin / 2),
    );
  }

  #listen() {
    this.element.addEventListener("keydown", (event) => this.#followArrowKey(event));
    this.element.addEventListener("focusin", (event) => this.#moveCursorTo(event.target));
    this.element.addEventListener("pointerover", (event) => this.#describe(event.target.closest("td")));
    this.element.addEventListener("pointerleave", () => this.#describe(null));
    this.element.addEventListener("focusout", () => this.#describe(null));
    for (const clue of this.regions.values()) {
      clue.addEventListener("pointerenter", () => this.boxes.draw(bordersOf(clue)));
      clue.addEventListener("pointerleave", () => this.boxes.draw(this.lighting?.borders ?? []));
    }
  }

  /** Give a square its board text, and the clue that it bears, which may be undefined. */
  #writeSquare(cell, text, borne) {
    if (cell.dataset.cell === text && cell.dataset.borne === borne) return;
    const shown = text in STATE_NAMES ? text : this.#drawnClue(text);
    cell.dataset.cell = text;
    cell.textContent = shown;
    if (borne) {
      const clue = document.createElement("b");
      clue.textContent = borne;
      cell.append(clue);
    }
    setAttribute(cell, "data-borne", borne);
    setAttribute(cell, "data-long", shown.length > LONGEST_PLAIN_CLUE ? "very" : shown.length > 1);
  }

  /** A clue's board text, such as "3:kind", as its kind is drawn. */
  #drawnClue(text) {
    const [number, kind = ""] = text.replace(/[()]/g, "").split(":");
    return (this.clueForms.get(kind) ?? "#").replaceAll("#", number);
  }

  /** A square's chance of a mine, or undefined if it is uncovered or there are no odds. */
  #chance(name) {
    const odds = this.scene.odds;
    if (!odds || !this.isHidden(name)) return undefined;
    if (Object.hasOwn(odds.squares ?? {}, name)) return odds.squares[name];
    return odds.elsewhere ?? undefined;
  }

  /** Whether a step is being read, so that the board shows only what has been proved up to it. */
  get #isInAProof() {
    return Boolean(this.lighting?.marks);
  }

  /** Bring every square, clue, border and entry of the legend up to date with the overlay and the lighting. */
  #paint() {
    const marks = this.lighting?.marks ?? new Map(Object.entries(this.scene.marks ?? {}));
    setAttribute(this.element, "data-odds", this.wantsOdds && Boolean(this.scene.odds) && !this.#isInAProof);
    setAttribute(this.element, "data-reading", this.lighting !== null);
    for (const [name, cell] of this.squares) {
      this.#paintMarks(name, cell, marks.get(name));
      this.#paintOdds(name, cell);
      paintBadge(cell, "badge", this.#provenBadges(cell));
      paintBadge(cell, "note", badgesAt(this.notes, cell));
      setAttribute(cell, "aria-label", this.#description(cell));
      cell.removeAttribute("title");
    }
    for (const [name, clue] of this.regions) {
      setAttribute(clue, "data-mark", marks.get(name) === "wrong" ? "wrong" : undefined);
      setAttribute(clue, "data-lit", this.lighting?.roles.get(name));
    }
    this.boxes.draw(this.lighting?.borders ?? []);
    for (const entry of this.legend.children) entry.hidden = !this.element.querySelector(SIGNS[entry.dataset.for]);
    this.#describe(this.described);
  }

  /** The overlay's badges for a square. While a step is read, they are only those that have been proved by then. */
  #provenBadges(cell) {
    const chosen = this.lighting?.chosen;
    const isProven = (badge) => !chosen || badge.options.every((option) => chosen.has(option));
    return badgesAt(this.scene.badges ?? {}, cell).filter(isProven);
  }

  #paintMarks(name, cell, mark) {
    const { best, played, doubted } = this.scene;
    const takesMark = mark === "wrong" || this.isHidden(name);
    setAttribute(cell, "data-mark", takesMark ? mark : undefined);
    setAttribute(cell, "data-best", name === best && !this.#isInAProof);
    setAttribute(cell, "data-played", played?.includes(name));
    setAttribute(cell, "data-doubted", doubted?.includes(name));
    setAttribute(cell, "data-lit", this.lighting?.roles.get(name));
    setAttribute(cell, "data-named", this.lighting?.named.has(name));
  }

  /** Fill a square up to its chance of a mine, and write that on it unless most squares share it. */
  #paintOdds(name, cell) {
    const chance = this.#chance(name);
    // Whole percents: the eye sees no finer, and most squares are then spared a repaint at each move.
    const figure = chance === undefined ? undefined : percentFigure(chance, 0);
    setAttribute(cell, "data-figure", chance === this.scene.odds?.elsewhere ? undefined : figure);
    const level = figure === undefined ? "" : `${figure}%`;
    if (cell.style.getPropertyValue("--odds") !== level) cell.style.setProperty("--odds", level);
  }

  /** All that a square shows, in words: "B1: covered, proven safe". */
  #description(cell) {
    const { words } = this;
    const { square, cell: text, borne, mark } = cell.dataset;
    const chance = this.#chance(square);
    const parts = [];
    if (text in STATE_NAMES) parts.push(words.say(`page.square.${STATE_NAMES[text]}`));
    else parts.push(words.say("page.square.shows", { clue: cell.firstChild.textContent }));
    if (borne) parts.push(words.say("page.square.bears", { clue: borne }));
    if (text === "F" && mark === "safe") parts.push(words.say("page.square.wrong_flag"));
    else if (mark) parts.push(words.say(`page.square.${mark}`));
    else if (chance !== undefined) parts.push(this.#chanceInWords(chance));
    parts.push(...this.#provenBadges(cell).map((badge) => badge.meaning));
    parts.push(...badgesAt(this.notes, cell).map((note) => words.say("page.square.noted", { note: note.meaning })));
    if ("doubted" in cell.dataset) parts.push(words.say("page.key.doubted"));
    if ("best" in cell.dataset) parts.push(words.say("page.key.best"));
    return words.say("page.labelled", { label: square, text: parts.join(words.say("page.comma")) });
  }

  /** A chance of a mine in words, with its error if it is an estimate. */
  #chanceInWords(chance) {
    const { words } = this;
    const { error } = this.scene.odds;
    const decimal = (value, places) => percentFigure(value, places).replace(".", words.say("number.point"));
    const percent = words.say("percent.of", { figure: decimal(chance, error ? 1 : 2) });
    if (!error) return words.say("page.square.chance", { chance: percent });
    return words.say("page.square.estimate", { chance: percent, error: decimal(error, 1) });
  }

  /** Describe a square in the line under the board, or with null, clear that line. */
  #describe(cell) {
    this.described = cell;
    this.readout.textContent = cell ? this.#description(cell) : "";
    if (cell && this.#chance(cell.dataset.square) !== undefined) cell.title = this.readout.textContent;
  }

  /** Make a square the one that the Tab key comes back to, and describe it. */
  #moveCursorTo(cell) {
    if (!cell.dataset.square) return;
    this.cursor.tabIndex = -1;
    this.cursor = cell;
    cell.tabIndex = 0;
    this.#describe(cell);
  }

  #followArrowKey(event) {
    const direction = ARROWS[event.key];
    if (!direction || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.#nextSquare(direction)?.focus();
  }

  /** The square nearest the cursor in a direction, or null. It goes by where squares are drawn, to serve any board. */
  #nextSquare([across, down]) {
    const [cursorX, cursorY] = centreOf(this.cursor);
    let nearest = null;
    let leastCost = Infinity;
    for (const cell of this.squares.values()) {
      const [x, y] = centreOf(cell);
      const ahead = (x - cursorX) * across + (y - cursorY) * down;
      const aside = Math.abs((x - cursorX) * down - (y - cursorY) * across);
      const liesThatWay = ahead > LEAST_STEP && aside <= STEEPEST_STRAYING * ahead;
      const cost = ahead + COST_OF_STRAYING * aside;
      if (liesThatWay && cost < leastCost && cell.dataset.cell !== HOLE) {
        nearest = cell;
        leastCost = cost;
      }
    }
    return nearest;
  }
}
