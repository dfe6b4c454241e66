// The user's corrections to a screenshot. They are kept by where they lie on the picture, so that they outlast its grid.
import { squareName } from "./screenshot_stage.js";
import { doubtsIn, withCells, wordsIn } from "./screenshot_text.js";

/** Squares whose pixels are no further apart than this surely show the same. It allows for the noise of a JPEG file. */
const SAME_DISTANCE = 12;

const flagsIn = (rows) => rows.join("").split("F").length - 1;

/** The grid's top left corner, and the width (`across`) and height (`down`) of a square, in pixels. */
function pitchOf({ reading, rows }) {
  const [left, top, right, bottom] = reading.box;
  return { left, top, across: (right - left) / rows[0].length, down: (bottom - top) / rows.length };
}

/** A correction of the square at `[x, y]` of the grid of `seen`. */
function correctionAt(seen, [x, y], cell) {
  const { left, top, across, down } = pitchOf(seen);
  return { at: [left + (x + 0.5) * across, top + (y + 0.5) * down], cell };
}

/** The corrections that lie on the grid of `seen`, each with its column `x` and row `y`. */
function onGrid(corrections, seen) {
  const { left, top, across, down } = pitchOf(seen);
  const placed = corrections.map((each) => {
    const [pixelX, pixelY] = each.at;
    return { ...each, x: Math.floor((pixelX - left) / across), y: Math.floor((pixelY - top) / down) };
  });
  return placed.filter(({ x, y }) => seen.rows[y]?.[x] !== undefined);
}

/** Each square that the user has changed or confirmed, as its `cell` and the pixel that it is `at`. */
function correctionsOf({ seen, keys, rows }) {
  const earlier = seen.corrections;
  const setBefore = onGrid(earlier, seen);
  const doubts = doubtsIn(keys);
  const corrections = earlier.filter((each) => !setBefore.some(({ at }) => at === each.at));
  for (const [y, row] of rows.entries()) {
    for (const [x, cell] of [...row].entries()) {
      const name = squareName(x, y);
      const isConfirmed = seen.reading.unsure.includes(name) && !doubts.includes(name);
      const wasSet = setBefore.some((each) => each.x === x && each.y === y);
      if (cell !== seen.rows[y][x] || isConfirmed || wasSet) corrections.push(correctionAt(seen, [x, y], cell));
    }
  }
  return corrections;
}

/** The squares that the user has set themselves, and not by way of one that looks alike. Each has `x`, `y` and `cell`. */
function setByUser(reading) {
  const { seen } = reading;
  const spread = onGrid(seen.spread ?? [], seen);
  const wasSpread = (one) => spread.some(({ x, y, cell }) => x === one.x && y === one.y && cell === one.cell);
  return onGrid(correctionsOf(reading), seen).filter((each) => !wasSpread(each));
}

/**
 * The other places that a correction of this one would apply to. They have its look, the user has not set them, and they
 * are more like it than like any other square of that look which the user has set. So a second value splits a group.
 */
export function alikeTo(reading, place, likeness) {
  const { looks } = reading.seen;
  const isOtherOfLook = ([x, y]) => looks[y][x] === looks[place[1]][place[0]] && String([x, y]) !== String(place);
  const setPlaces = setByUser(reading).map(({ x, y }) => [x, y]);
  const rivals = setPlaces.filter(isOtherOfLook);
  const allPlaces = looks.flatMap((row, y) => row.map((_, x) => [x, y]));
  return allPlaces.filter(isOtherOfLook).filter((other) => {
    const distance = rivals.length ? likeness.distance(other, place) : 0;
    return rivals.every((rival) => String(rival) !== String(other) && distance <= likeness.distance(other, rival));
  });
}

/**
 * The reading with `cell` on the square at `place`, and with a `likeness`, on those alike too. One of those whose pixels
 * are not nearly the same is left in doubt, since no certain move may rest on a mere resemblance.
 */
export function corrected(reading, place, cell, likeness) {
  const { seen, keys, rows } = reading;
  const alike = likeness ? alikeTo(reading, place, likeness) : [];
  const cells = [place, ...alike].map(([x, y]) => ({ x, y, cell }));
  const isSure = (other) => likeness.distance(other, place) <= SAME_DISTANCE;
  const wasDoubted = ([x, y]) => doubtsIn(keys).includes(squareName(x, y));
  const unsure = alike.filter((other) => !isSure(other) && (wasDoubted(other) || rows[other[1]][other[0]] !== cell));
  const after = withCells({ keys, rows }, cells);
  after.keys.doubts = [...doubtsIn(after.keys), ...unsure.map((other) => squareName(...other))].join(" ");

  // A total that was worked out from the counter and the flags follows the flags.
  const { total_from, is_total_sure } = seen.reading;
  const follows = total_from === "counter" && !is_total_sure && keys.mines === String(seen.mines);
  const mines = follows ? seen.mines + flagsIn(after.rows) - flagsIn(rows) : seen.mines;
  if (follows) after.keys.mines = mines;

  const isElsewhere = (each) =>
    !onGrid([each], seen).some((old) => cells.some(({ x, y }) => x === old.x && y === old.y));
  const corrections = [...seen.corrections.filter(isElsewhere), correctionAt(seen, place, cell)];
  const spread = [...(seen.spread ?? []).filter(isElsewhere), ...alike.map((other) => correctionAt(seen, other, cell))];
  return { ...after, seen: { ...seen, mines, corrections, spread } };
}

/** Whether the user has typed the total that the board has, or has confirmed the one that was read. */
function isTotalOwn({ seen, keys }) {
  if (!keys.mines) return false;
  const isConfirmed = !seen.reading.is_total_sure && !doubtsIn(keys).includes("total");
  return isConfirmed || keys.mines !== String(seen.mines);
}

/**
 * A new reading of the same picture, with what the user had corrected in the one `before`: squares, the total, and the
 * sides past which they said that the board goes on. All three readings are `{ seen, keys, rows }`.
 */
export function withCorrectionsOf(before, asRead) {
  const seen = { ...asRead.seen, corrections: correctionsOf(before), spread: before.seen.spread ?? [] };
  const keys = { ...before.keys, ...asRead.keys };
  const ownSides = wordsIn(before.keys.crop).filter((side) => !before.seen.crop.includes(side));
  keys.crop = [...new Set([...seen.crop, ...ownSides])].join(" ");
  if (isTotalOwn(before)) {
    keys.mines = before.keys.mines;
    const doubts = doubtsIn(keys).filter((doubt) => doubt !== "total");
    keys.doubts = doubts.join(" ");
  }
  const after = withCells({ keys, rows: asRead.rows }, onGrid(seen.corrections, seen));
  // What was only guessed from a resemblance stays in doubt.
  const wasDoubted = ({ x, y }) => doubtsIn(before.keys).includes(squareName(x, y));
  const guessed = onGrid(onGrid(seen.spread, before.seen).filter(wasDoubted), seen).map(({ x, y }) => squareName(x, y));
  after.keys.doubts = [...new Set([...doubtsIn(after.keys), ...guessed])].join(" ");
  return { seen, ...after };
}
