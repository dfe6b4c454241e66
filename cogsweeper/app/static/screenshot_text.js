// The board text of a screenshot: its `key: value` lines and its rows, of one character a square.
import { squareName } from "./screenshot_stage.js";

const isKey = (line) => line.includes(":");

export function textOf(keys, rows) {
  const header = Object.entries(keys).filter(([, value]) => value !== null && value !== "");
  return [...header.map(([key, value]) => `${key}: ${value}`), ...rows, ""].join("\n");
}

function parsed(text) {
  const lines = text.split("\n").filter((line) => line.trim());
  const keys = {};
  for (const line of lines.filter(isKey)) {
    const [key, ...value] = line.split(":");
    keys[key.trim()] = value.join(":").trim();
  }
  const rows = lines.filter((line) => !isKey(line)).map((line) => line.replaceAll(/\s/g, "").toUpperCase());
  return { keys, rows };
}

/**
 * How a board's screenshot was `seen`, with the `keys` and `rows` of the board's text. Null if it has no screenshot,
 * or if its text has been typed into another shape.
 */
export function screenshotOn({ text, extra }) {
  const seen = extra?.screenshot;
  if (!seen) return null;
  const { keys, rows } = parsed(text);
  const fits = rows.length === seen.looks.length && rows.every((row) => row.length === seen.looks[0].length);
  return fits ? { seen, keys, rows } : null;
}

export function wordsIn(value = "") {
  return value.match(/\w+/g) ?? [];
}

export function doubtsIn(keys) {
  return wordsIn(keys.doubts);
}

/** The keys and rows with `cells` set by hand, so that they are no longer in doubt. Each has `x`, `y` and `cell`. */
export function withCells({ keys, rows }, cells) {
  const grid = rows.map((row) => [...row]);
  for (const { x, y, cell } of cells) grid[y][x] = cell;
  const settled = new Set(cells.map(({ x, y }) => squareName(x, y)));
  const doubts = doubtsIn(keys).filter((doubt) => !settled.has(doubt.toUpperCase()));
  return { keys: { ...keys, doubts: doubts.join(" ") }, rows: grid.map((row) => row.join("")) };
}
