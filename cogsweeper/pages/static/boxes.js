// Draws a line round each set of squares, of any shape, and labels it with the mines that it holds.

const SVG = "http://www.w3.org/2000/svg";
const BOX_COLOURS = 8;
const MOST_BOXED = 1200;
let masksMade = 0;

export function boxColour(index) {
  return `var(--box-${index % BOX_COLOURS})`;
}

function svgElement(name, attributes, ...children) {
  const element = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

function sidesOf(corners) {
  return corners.map((corner, index) => [corner, corners[(index + 1) % corners.length]]);
}

function encloses(corners, [x, y]) {
  const crossed = sidesOf(corners).filter(([[ax, ay], [bx, by]]) => {
    return ay > y !== by > y && x < ax + ((bx - ax) * (y - ay)) / (by - ay);
  });
  return crossed.length % 2 === 1;
}

// A side is on the border unless the set lies on both hands of it.
function borderOf(outlines, reach) {
  return outlines.flatMap(sidesOf).filter(([[ax, ay], [bx, by]]) => {
    const step = reach / (Math.hypot(bx - ax, by - ay) || 1);
    const hands = [step, -step].map((way) => [(ax + bx) / 2 + (by - ay) * way, (ay + by) / 2 - (bx - ax) * way]);
    return !hands.every((point) => outlines.some((corners) => encloses(corners, point)));
  });
}

export class Boxes {
  /** `squares` maps names to the elements that lie in `plane`. */
  constructor(plane, squares) {
    Object.assign(this, { plane, squares, sets: [] });
    this.layer = plane.appendChild(svgElement("svg", { class: "cw-boxes", "aria-hidden": "true" }));
    new ResizeObserver(() => this.draw(this.sets)).observe(plane);
  }

  /** Each set has a `label`, its `squares`, and in `minus` any that they are compared with. */
  draw(sets) {
    if (!sets.length && !this.sets.length) return;
    this.sets = sets;
    const style = getComputedStyle(this.plane);
    [this.pitch, this.gap] = ["--cw-pitch", "--cw-gap"].map((name) => parseFloat(style.getPropertyValue(name)) || 1);
    const [lines, labels, taken, depths] = [[], [], [], new Map()];
    for (const [index, { label, squares, minus }] of sets.entries()) {
      for (const part of [squares, minus]) {
        const names = part.filter((name) => this.squares.has(name));
        if (!names.length || names.length > MOST_BOXED) continue;
        // Where sets overlap, each later line runs inside the earlier ones.
        const depth = Math.max(...names.map((name) => depths.get(name) ?? 0));
        for (const name of names) depths.set(name, depth + 1);
        const outlines = names.map((name) => this.#outline(this.squares.get(name)));
        const border = borderOf(outlines, this.pitch * 0.2);
        lines.push(this.#line(outlines, border, depth % 3, boxColour(index), names));
        const text = part === squares || label === "=" ? label : "";
        if (text && border.length) labels.push(this.#label(text, border, taken, boxColour(index)));
      }
    }
    this.layer.replaceChildren(...lines, ...labels);
  }

  // Grown by half the gap, so that neighbours meet.
  #outline(cell) {
    const [left, top] = [cell.offsetLeft - this.gap / 2, cell.offsetTop - this.gap / 2];
    const [width, height] = [cell.offsetWidth + this.gap, cell.offsetHeight + this.gap];
    const clip = getComputedStyle(cell).getPropertyValue("--outline");
    const corners = clip.match(/polygon\((.*)\)/)?.[1] ?? "0 0, 100 0, 100 100, 0 100";
    return corners.split(",").map((corner) => {
      const [x, y] = corner.trim().split(/\s+/).map(parseFloat);
      return [left + (width * x) / 100, top + (height * y) / 100];
    });
  }

  // The set's own area is painted, through a mask that leaves a band along its border and a faint wash within.
  #line(outlines, border, depth, colour, names) {
    const thickness = Math.max(2, this.pitch * 0.075);
    const id = `cw-mask-${++masksMade}`;
    const path = border.map(([from, to]) => `M${from}L${to}`).join("");
    const band = (stroke, reach) =>
      svgElement("path", { d: path, stroke, "stroke-width": 2 * reach, "stroke-linecap": "round" });
    const inset = depth * thickness * 1.25;
    const wash = svgElement("rect", { width: "100%", height: "100%", fill: "#222" });
    const mask = svgElement("mask", { id }, wash, band("white", inset + thickness), band("black", inset));
    const area = outlines.map((corners) => `M${corners.join("L")}Z`).join("");
    const paint = svgElement("path", { d: area, mask: `url(#${id})`, "stroke-width": this.gap, "stroke-linejoin": "round" });
    paint.style.fill = paint.style.stroke = colour;
    return svgElement("g", { "data-box": names.join(" ") }, mask, paint);
  }

  // On the corner nearest the top left that no other label has taken.
  #label(text, border, taken, colour) {
    const height = Math.min(Math.max(13, this.pitch * 0.4), 20);
    const width = height * Math.max(1, 0.4 + 0.48 * text.length);
    const corners = border.flat().sort(([ax, ay], [bx, by]) => ax + 4 * ay - bx - 4 * by);
    const isFree = ([x, y]) => taken.every((other) => Math.hypot(x - other[0], y - other[1]) > this.pitch * 0.8);
    const [atX, atY] = corners.find(isFree) ?? corners[0];
    taken.push([atX, atY]);
    const within = (value, half, length) => Math.min(Math.max(value, half), length - half);
    const x = within(atX + width * 0.15, width / 2, this.plane.offsetWidth);
    const y = within(atY + height * 0.15, height / 2, this.plane.offsetHeight);
    const pill = svgElement("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: height / 2 });
    Object.assign(pill.style, { fill: colour, stroke: "var(--card)" });
    return svgElement("g", {}, pill, svgElement("text", { x, y, "font-size": height * 0.76 }, text));
  }
}
