// Draws the borders of sets of squares over a board. Their shapes come with the page, in the units of its scene.

const SVG = "http://www.w3.org/2000/svg";
const LINE_WIDTH = 0.075; // in squares
const THINNEST_LINE = 2; // in pixels
const LABEL_HEIGHT = 0.4; // in squares
const LOWEST_LABEL = 13; // in pixels
const TALLEST_LABEL = 20;
// These three are shares of a label's height.
const LABEL_PADDING = 0.4;
const LETTER_WIDTH = 0.48;
const LETTER_HEIGHT = 0.76;

/** The CSS colour of a border, from its `colour` number. */
export function boxColour(number) {
  return `var(--box-${number})`;
}

/** The borders that an element carries, each with its `squares`, `path` and `colour`, and perhaps `label` and `labelAt`. */
export function bordersOf(element) {
  return JSON.parse(element.dataset.borders ?? "[]");
}

/** The nearest number to `value` from `least` to `most`. */
export function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

function svgElement(name, attributes, ...children) {
  const element = document.createElementNS(SVG, name);
  for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, value);
  element.append(...children);
  return element;
}

export class Boxes {
  /** `squares` maps names to the elements that lie in `plane`. `anchor` is the first one's centre in the scene. */
  constructor(plane, squares, anchor) {
    this.plane = plane;
    this.squares = squares;
    this.anchor = anchor;
    this.borders = [];
    this.layer = svgElement("svg", { class: "cw-boxes", "aria-hidden": "true" });
    plane.append(this.layer);
    new ResizeObserver(() => this.draw(this.borders)).observe(plane);
  }

  /** Show these borders in place of any others. Those round squares that are not drawn are left out. */
  draw(borders) {
    if (!borders.length && !this.borders.length) return;
    this.borders = borders;
    const visible = borders.filter(({ path, squares }) => path && squares.some((name) => this.squares.has(name)));
    const mapping = this.#sceneToPixels();
    const lines = visible.map((border) => this.#line(border, mapping));
    const labels = visible.filter((border) => border.label).map((border) => this.#label(border, mapping));
    this.layer.replaceChildren(...lines, ...labels);
  }

  /** How many pixels one unit of the scene takes, and where in the plane the scene's origin lies. */
  #sceneToPixels() {
    const scale = parseFloat(getComputedStyle(this.plane).getPropertyValue("--cw-pitch")) || 1;
    const [firstSquare] = this.squares.values();
    const square = firstSquare.getBoundingClientRect();
    const plane = this.plane.getBoundingClientRect();
    const [anchorX, anchorY] = this.anchor;
    const left = square.left + square.width / 2 - plane.left - anchorX * scale;
    const top = square.top + square.height / 2 - plane.top - anchorY * scale;
    return { scale, left, top };
  }

  /** A border's line, with a faint wash inside it. */
  #line(border, { scale, left, top }) {
    const line = svgElement("path", {
      d: border.path,
      transform: `translate(${left} ${top}) scale(${scale})`,
      "stroke-width": Math.max(LINE_WIDTH, THINNEST_LINE / scale),
      "data-box": border.squares.join(" "),
    });
    line.style.fill = boxColour(border.colour);
    line.style.stroke = boxColour(border.colour);
    return line;
  }

  /** A border's label, on a pill of its colour, moved if need be to stay inside the plane. */
  #label(border, { scale, left, top }) {
    const height = clamp(LABEL_HEIGHT * scale, LOWEST_LABEL, TALLEST_LABEL);
    const width = height * Math.max(1, LABEL_PADDING + LETTER_WIDTH * border.label.length);
    const [sceneX, sceneY] = border.labelAt;
    const x = clamp(left + sceneX * scale, width / 2, this.plane.offsetWidth - width / 2);
    const y = clamp(top + sceneY * scale, height / 2, this.plane.offsetHeight - height / 2);
    const pill = svgElement("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: height / 2 });
    pill.style.fill = boxColour(border.colour);
    pill.style.stroke = "var(--card)";
    const text = svgElement("text", { x, y, "font-size": height * LETTER_HEIGHT }, border.label);
    return svgElement("g", {}, pill, text);
  }
}
