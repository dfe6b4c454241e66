// The user's corrections to a screenshot. They are kept by where they lie on the picture, so that they outlast its grid.
import { squareName } from "./screenshot_stage.js";
import { doubtsIn, withCells, wordsIn } from "./screenshot_text.js";

/** The grid's top left corner, and the width (`across`) and height (`down`) of a square, in pixels. */
function pitchOf({ reading, rows }) {
  const [left, top, right, bottom] = reading.box;
  return { left, top, across: (right - left) / rows[0].length, down: (bottom - top) / rows.length };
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
  const { left, top, across, down } = pitchOf(seen);
  const earlier = seen.corrections;
  const setBefore = onGrid(earlier, seen);
  const doubts = doubtsIn(keys);
  const corrections = earlier.filter((each) => !setBefore.some(({ at }) => at === each.at));
  for (const [y, row] of rows.entries()) {
    for (const [x, cell] of [...row].entries()) {
      const name = squareName(x, y);
      const isConfirmed = seen.reading.unsure.includes(name) && !doubts.includes(name);
      const wasSet = setBefore.some((each) => each.x === x && each.y === y);
      if (cell !== seen.rows[y][x] || isConfirmed || wasSet)
        corrections.push({ at: [left + (x + 0.5) * across, top + (y + 0.5) * down], cell });
    }
  }
  return corrections;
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
  const seen = { ...asRead.seen, corrections: correctionsOf(before) };
  const keys = { ...before.keys, ...asRead.keys };
  const ownSides = wordsIn(before.keys.crop).filter((side) => !before.seen.crop.includes(side));
  keys.crop = [...new Set([...seen.crop, ...ownSides])].join(" ");
  if (isTotalOwn(before)) {
    keys.mines = before.keys.mines;
    const doubts = doubtsIn(keys).filter((doubt) => doubt !== "total");
    keys.doubts = doubts.join(" ");
  }
  return { seen, ...withCells({ keys, rows: asRead.rows }, onGrid(seen.corrections, seen)) };
}
