// Brings what an earlier release stored up to date.
import { newId } from "./games.js";
import { squareName } from "./screenshot_stage.js";
import { screenshotOn } from "./screenshot_text.js";

/** A patch that holds all the work of a database of version 1. */
export function fromVersion1(work) {
  return { ...work, ...gamesFromVersion1(work), analyse: analysisFromVersion1(work.analyse ?? {}) };
}

/** The open board is brought up to date, and so is each one that Undo or Redo could bring back. */
function analysisFromVersion1(analyse) {
  const updated = (values) => (values.board ? { ...values, board: withDoubtsInText(values.board) } : values);
  // Version 1 named a step by its English words, from which the names of today are made.
  const updatedStep = ({ what, patch }) => ({ what: what.toLowerCase().replaceAll(" ", "_"), patch: updated(patch) });
  const updatedSteps = (steps = []) => steps.map(updatedStep);
  const { undo, redo } = analyse["(history)"] ?? {};
  return { ...updated(analyse), "(history)": { undo: updatedSteps(undo), redo: updatedSteps(redo) } };
}

/** Version 1 kept a screenshot's doubts only beside the board's text, where no answer would heed them. */
function withDoubtsInText(board) {
  const seen = board.extra?.screenshot;
  if (!seen) return board;
  const current = screenshotOn(board);
  const doubts = current ? unsettledDoubts(current) : [];
  const text = doubts.length ? `doubts: ${doubts.join(" ")}\n${board.text}` : board.text;
  return { ...board, text, extra: { screenshot: { ...seen, crop: seen.reading.cut, corrections: [] } } };
}

/** A square or a total that the user has retyped is not in doubt. */
function unsettledDoubts({ seen, keys, rows }) {
  const retyped = new Set();
  for (const [y, row] of rows.entries()) {
    for (const [x, cell] of [...row].entries()) {
      if (cell !== seen.rows[y][x]) retyped.add(squareName(x, y));
    }
  }
  const squares = seen.reading.unsure.filter((name) => !retyped.has(name));
  const isTotalInDoubt = !seen.reading.is_total_sure && keys.mines === String(seen.mines);
  return isTotalInDoubt ? [...squares, "total"] : squares;
}

/**
 * Version 1 kept the open game and a list of earlier ones in the part "play", and could list one game many times.
 * Each game now has one record in the part "games".
 */
function gamesFromVersion1(work) {
  const { game, source, earlier = [], ...rest } = work.play ?? {};
  const play = { ...rest, game: undefined, source: undefined, earlier: undefined };
  const listed = [...earlier];
  if (game) {
    const { result, squares_left: squaresLeft } = play.state;
    const about = play.furniture?.about ?? "";
    listed.push({ game: { ...game, source: source ?? null }, seconds: play.seconds ?? 0, about, result, squaresLeft });
  }

  const games = {};
  const idsByContent = new Map();
  for (const [order, kept] of listed.entries()) {
    const content = JSON.stringify(kept.game);
    const id = idsByContent.get(content) ?? newId();
    idsByContent.set(content, id);
    // Version 1 kept no dates. The order of the list is all that is known.
    games[id] = { ...kept, origin: id, playedAt: order };
    if (game) play.current = id;
  }
  return { play, games };
}
