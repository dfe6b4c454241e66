// The screenshot with something laid over it: what was read on each square, or a grid to drag.

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const WORDS = { "#": "covered", F: "flag", "?": "question mark", "*": "mine" };

export function squareName(x, y) {
  const letters = (n) => (n < 0 ? "" : letters(Math.floor(n / 26) - 1) + String.fromCharCode(65 + (n % 26)));
  return letters(x) + (y + 1);
}

export const inWords = (cell) => WORDS[cell] ?? cell;

function add(parent, tag, attributes = {}) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element);
}

export class Stage {
  /** `onPick(x, y)` runs when a square is chosen, and `onType(key)` when a key is pressed on one. */
  constructor(svg, { onPick, onType }) {
    this.svg = svg;
    const placeOf = (event) => event.target.closest("[data-at]")?.dataset.at.split(",").map(Number);
    svg.addEventListener("focusin", (event) => placeOf(event) && onPick(...placeOf(event)));
    svg.addEventListener("keydown", (event) => {
      if (!placeOf(event) || event.ctrlKey || event.metaKey || event.altKey) return;
      const [[x, y], step] = [placeOf(event), STEPS[event.key]];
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
    add(this.svg, "image", { href: address, width, height, preserveAspectRatio: "none" });
  }

  showReading(address, { size, box, unsure }, rows) {
    const [left, top, right, bottom] = box;
    const [across, down] = [(right - left) / rows[0].length, (bottom - top) / rows.length];
    const focused = this.svg.querySelector(":focus")?.dataset.at?.split(",");
    this.#begin(address, size, [left - across / 2, top - down / 2, right - left + across, bottom - top + down]);
    this.svg.style.setProperty("--columns", rows[0].length);
    const board = add(this.svg, "g", { transform: `translate(${left} ${top}) scale(${across} ${down})` });
    for (const [y, row] of rows.entries()) {
      for (const [x, cell] of [...row].entries()) {
        const isUnsure = unsure.includes(squareName(x, y));
        const label = `${squareName(x, y)}: ${inWords(cell)}${isUnsure ? ", unsure" : ""}`;
        const about = { "data-at": `${x},${y}`, "data-cell": cell, role: "button", "aria-label": label };
        const square = add(board, "g", { ...about, transform: `translate(${x} ${y})`, tabindex: x + y ? -1 : 0 });
        square.toggleAttribute("data-unsure", isUnsure);
        add(square, "rect", { x: 0.04, y: 0.04, width: 0.92, height: 0.92 });
        add(square, "rect", { class: "read-as", x: 0.62, y: 0.56, width: 0.36, height: 0.42, rx: 0.08 });
        // Browsers will not set very small type, so it is set large and scaled down.
        add(square, "text", { x: 32, y: 36.5, "font-size": 16, transform: "scale(0.025)" }).textContent = cell;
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
    const reach = Math.max(...size) / 45;
    this.#begin(address, size, [-reach, -reach, size[0] + 2 * reach, size[1] + 2 * reach]);
    const lines = add(this.svg, "path", { class: "grid" });
    const handles = ["Top left", "Bottom right"].map((name) =>
      add(this.svg, "circle", { class: "handle", r: reach, tabindex: 0, role: "button", "aria-label": `${name} corner` }),
    );
    const draw = () => {
      const [left, top, right, bottom] = grid.box;
      const between = (from, to, count) => Array.from({ length: count - 1 }, (_, n) => from + ((to - from) * (n + 1)) / count);
      const uprights = between(left, right, grid.columns).map((x) => `M${x} ${top}V${bottom}`);
      const levels = between(top, bottom, grid.rows).map((y) => `M${left} ${y}H${right}`);
      lines.setAttribute("d", [`M${left} ${top}H${right}V${bottom}H${left}Z`, ...uprights, ...levels].join(""));
      for (const [index, value] of grid.box.entries()) handles[index >> 1].setAttribute(index % 2 ? "cy" : "cx", value);
    };
    const move = (corners, from, by) => {
      const box = from.map((value, index) => value + (corners.includes(index >> 1) ? by[index % 2] : 0));
      const within = box.map((value, index) => Math.min(Math.max(value, 0), size[index % 2]));
      if (within[2] - within[0] > 8 && within[3] - within[1] > 8) grid.box = within;
      draw();
    };
    for (const [element, corners] of [[handles[0], [0]], [handles[1], [1]], [lines, [0, 1]]]) {
      element.addEventListener("pointerdown", (start) => {
        const [from, zoom] = [grid.box, this.svg.getScreenCTM().a];
        element.setPointerCapture(start.pointerId);
        element.onpointermove = (now) =>
          move(corners, from, [(now.clientX - start.clientX) / zoom, (now.clientY - start.clientY) / zoom]);
        element.onlostpointercapture = () => (element.onpointermove = null);
      });
      element.addEventListener("keydown", (event) => {
        if (!STEPS[event.key]) return;
        event.preventDefault();
        event.stopPropagation();
        move(corners, grid.box, STEPS[event.key].map((step) => step * (event.shiftKey ? 10 : 1)));
      });
    }
    draw();
    return draw;
  }
}
