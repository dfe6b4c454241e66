// The screenshot with something laid over it: what was read on each square, or a grid to drag.
import { clamp } from "./boxes.js";
import { say } from "./labels.js";

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const CELL_LABELS = {
  "#": "app.cell.covered",
  F: "app.cell.flag",
  "?": "app.cell.question_mark",
  "*": "app.cell.mine",
};
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
/** The radius of a corner's handle on the screen, which suits a finger. */
const HANDLE_PIXELS = 24;
const SMALLEST_GRID_PIXELS = 8;
const SHIFT_STEP_PIXELS = 10;

/** A, B, and so on to Z, and then AA. */
function columnName(x) {
  const last = LETTERS[x % LETTERS.length];
  return x < LETTERS.length ? last : columnName(Math.floor(x / LETTERS.length) - 1) + last;
}

export function squareName(x, y) {
  return `${columnName(x)}${y + 1}`;
}

/** What a symbol of board text shows. A number is itself. */
export function inWords(cell) {
  return Object.hasOwn(CELL_LABELS, cell) ? say(CELL_LABELS[cell]) : cell;
}

/** The column and row of the square that an event happened on, if it did on one. */
function placeOf(event) {
  return event.target.closest("[data-at]")?.dataset.at.split(",").map(Number);
}

/** The path of a grid's outline and lines. */
function pathOf({ box, columns, rows }) {
  const [left, top, right, bottom] = box;
  const strokes = [`M${left} ${top}H${right}V${bottom}H${left}Z`];
  for (let column = 1; column < columns; column += 1) {
    strokes.push(`M${left + ((right - left) * column) / columns} ${top}V${bottom}`);
  }
  for (let row = 1; row < rows; row += 1) {
    strokes.push(`M${left} ${top + ((bottom - top) * row) / rows}H${right}`);
  }
  return strokes.join("");
}

/**
 * The box with one or both of its corners moved, and kept inside a picture of this size. `corners` has "first" for the
 * top left and "last" for the bottom right. Null if the box would be too small.
 */
function movedBox(box, corners, [byX, byY], [width, height]) {
  let [left, top, right, bottom] = box;
  const [movesFirst, movesLast] = [corners.includes("first"), corners.includes("last")];
  // The move stops where a moving corner meets the picture's edge, so a grid that moves whole keeps its size.
  const across = clamp(byX, -(movesFirst ? left : right), width - (movesLast ? right : left));
  const down = clamp(byY, -(movesFirst ? top : bottom), height - (movesLast ? bottom : top));
  if (movesFirst) [left, top] = [left + across, top + down];
  if (movesLast) [right, bottom] = [right + across, bottom + down];
  const isLargeEnough = right - left > SMALLEST_GRID_PIXELS && bottom - top > SMALLEST_GRID_PIXELS;
  return isLargeEnough ? [left, top, right, bottom] : null;
}

/** Add an SVG element to `parent`, and return it. */
export function addSvg(parent, tag, attributes = {}) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element);
}

export class Stage {
  /** `onPick(x, y)` runs when a square is chosen, and `onType(key)` says whether it has taken a key pressed on one. */
  constructor(svg, { onPick, onType }) {
    this.svg = svg;
    for (const type of ["focusin", "click"]) {
      svg.addEventListener(type, (event) => {
        const place = placeOf(event);
        if (place) onPick(...place);
      });
    }
    svg.addEventListener("keydown", (event) => {
      const place = placeOf(event);
      if (!place || event.ctrlKey || event.metaKey || event.altKey) return;
      const [x, y] = place;
      const step = STEPS[event.key];
      if (step) this.square(x + step[0], y + step[1])?.focus();
      else if (!onType(event.key)) return;
      event.preventDefault();
      event.stopPropagation();
    });
  }

  square(x, y) {
    return this.svg.querySelector(`[data-at="${x},${y}"]`);
  }

  #begin(address, [width, height], view) {
    this.svg.replaceChildren();
    this.svg.setAttribute("viewBox", view.join(" "));
    addSvg(this.svg, "image", { href: address, width, height, preserveAspectRatio: "none" });
  }

  showReading(address, { size, box, unsure }, rows) {
    const [left, top, right, bottom] = box;
    const across = (right - left) / rows[0].length;
    const down = (bottom - top) / rows.length;
    const focused = this.svg.querySelector(":focus")?.dataset.at?.split(",");
    this.#begin(address, size, [left - across / 2, top - down / 2, right - left + across, bottom - top + down]);
    this.svg.style.setProperty("--columns", rows[0].length + 1);
    this.svg.style.setProperty("--rows", rows.length + 1);
    const board = addSvg(this.svg, "g", { transform: `translate(${left} ${top}) scale(${across} ${down})` });
    for (const [y, row] of rows.entries()) {
      for (const [x, cell] of [...row].entries()) {
        const isUnsure = unsure.includes(squareName(x, y));
        const key = isUnsure ? "app.screenshot.square.unsure" : "app.screenshot.square";
        const label = say(key, { square: squareName(x, y), cell: inWords(cell) });
        const isFirst = x === 0 && y === 0;
        const about = { "data-at": `${x},${y}`, "data-cell": cell, role: "button", "aria-label": label };
        const square = addSvg(board, "g", { ...about, transform: `translate(${x} ${y})`, tabindex: isFirst ? 0 : -1 });
        square.toggleAttribute("data-unsure", isUnsure);
        addSvg(square, "rect", { x: 0.04, y: 0.04, width: 0.92, height: 0.92 });
        addSvg(square, "rect", { class: "read-as", x: 0.62, y: 0.56, width: 0.36, height: 0.42, rx: 0.08 });
        // Browsers will not set very small type, so it is set large and scaled down.
        addSvg(square, "text", { x: 32, y: 36.5, "font-size": 16, transform: "scale(0.025)" }).textContent = cell;
      }
    }
    if (focused) this.square(...focused)?.focus({ preventScroll: true });
  }

  highlight(chosen, alike) {
    const others = new Set(alike.map(String));
    for (const square of this.svg.querySelectorAll("[data-at]")) {
      square.setAttribute("aria-pressed", square.dataset.at === String(chosen));
      square.toggleAttribute("data-alike", others.has(square.dataset.at));
    }
  }

  /** Dragging changes `grid.box` in place. Gives the function that draws the grid again. */
  showGrid(address, size, grid) {
    const [width, height] = size;
    // The picture is scaled to fit the stage, with room round it for a handle.
    const room = this.svg.getBoundingClientRect();
    const zoom = Math.min((room.width - 2 * HANDLE_PIXELS) / width, (room.height - 2 * HANDLE_PIXELS) / height);
    const radius = HANDLE_PIXELS / (zoom > 0 ? zoom : 1);
    this.#begin(address, size, [-radius, -radius, width + 2 * radius, height + 2 * radius]);
    const lines = addSvg(this.svg, "path", { class: "grid" });
    const addHandle = (corner) => {
      const label = say(`app.screenshot.corner.${corner}`);
      return addSvg(this.svg, "circle", {
        class: "handle",
        r: radius,
        tabindex: 0,
        role: "button",
        "aria-label": label,
      });
    };
    const first = addHandle("first");
    const last = addHandle("last");
    const draw = () => {
      const [left, top, right, bottom] = grid.box;
      lines.setAttribute("d", pathOf(grid));
      first.setAttribute("cx", left);
      first.setAttribute("cy", top);
      last.setAttribute("cx", right);
      last.setAttribute("cy", bottom);
    };
    const mover = (corners) => (from, by) => {
      grid.box = movedBox(from, corners, by, size) ?? grid.box;
      draw();
    };
    this.#makeMovable(first, grid, mover(["first"]));
    this.#makeMovable(last, grid, mover(["last"]));
    this.#makeMovable(lines, grid, mover(["first", "last"]));
    draw();
    return draw;
  }

  /** `move` is given the grid's box as it was when a drag or a key began, and the way moved since, in pixels. */
  #makeMovable(element, grid, move) {
    element.addEventListener("pointerdown", (start) => {
      const from = grid.box;
      const zoom = this.svg.getScreenCTM().a;
      element.setPointerCapture(start.pointerId);
      element.onpointermove = (now) => {
        move(from, [(now.clientX - start.clientX) / zoom, (now.clientY - start.clientY) / zoom]);
      };
      element.onlostpointercapture = () => {
        element.onpointermove = null;
      };
    });
    element.addEventListener("keydown", (event) => {
      const step = STEPS[event.key];
      if (!step) return;
      event.preventDefault();
      event.stopPropagation();
      const pixels = event.shiftKey ? SHIFT_STEP_PIXELS : 1;
      move(grid.box, [step[0] * pixels, step[1] * pixels]);
    });
  }
}
