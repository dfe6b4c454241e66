// The board text of a screenshot: its `key: value` lines and its rows, of one character a square.
import { squareName } from "./screenshot_stage.js";

const isKey = (line) => line.includes(":");

export function textOf(keys, rows) {
  const header = Object.entries(keys).filter(([, value]) => value !== null && value !== "");
  return [...header.map(([key, value]) => `${key}: ${value}`), ...rows, ""].join("\n");
}

export function parsed(text) {
  const lines = text.split("\n").filter((line) => line.trim());
  const keys = Object.fromEntries(lines.filter(isKey).map((line) => line.split(/:(.*)/, 2).map((part) => part.trim())));
  const rows = lines.filter((line) => !isKey(line)).map((line) => line.replaceAll(/\s/g, "").toUpperCase());
  return { keys, rows };
}

export function doubtsIn(keys) {
  return (keys.doubts ?? "").match(/\w+/g) ?? [];
}

/** The keys and rows with `cells` set by hand, so that they are no longer in doubt. Each has `x`, `y` and `cell`. */
export function withCells({ keys, rows }, cells) {
  const grid = rows.map((row) => [...row]);
  for (const { x, y, cell } of cells) grid[y][x] = cell;
  const settled = new Set(cells.map(({ x, y }) => squareName(x, y)));
  const doubts = doubtsIn(keys).filter((doubt) => !settled.has(doubt.toUpperCase()));
  return { keys: { ...keys, doubts: doubts.join(" ") }, rows: grid.map((row) => row.join("")) };
}
