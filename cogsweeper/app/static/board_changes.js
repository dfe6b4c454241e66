// The board that Analyse has open, and the patches of Analyse's work that change it. A board is:
//
//   text, file, name  what the user gave; `file` is for what cannot be edited as text
//   options           the settings for reading it, named as in OPTIONS
//   usesRules         whether the open rule file applies to it, or IF_POSITION
//   extra             its screenshot, if it has one
//   notes             the user's claims about a variant's unknowns, if there are any
//   isSample          true for the one that a first visit shows
import { contentOf, isBlank, withOpenBoard } from "./boards_aside.js";
import { afterRenaming, withForeignFiles, withOwnFile } from "./rule_names.js";

/** The type of each setting. */
export const OPTIONS = {
  mines: Number,
  density: Number,
  dialect: String,
  symbols: String,
  crop: Boolean,
  trust_flags: Boolean,
};
export const NO_BOARD = { text: "", file: null, name: "", options: {}, usesRules: false, extra: null };
/** A rule file that has just been started or opened applies to a position, or waits for one, but never to a game. */
export const IF_POSITION = "if it is a position";

/** A board's `options`, from a function that gives what was entered for each. Empty ones are left out. */
export function optionsFrom(enteredFor) {
  const options = {};
  for (const [name, type] of Object.entries(OPTIONS)) {
    const entered = enteredFor(name);
    if (entered) options[name] = type(entered);
  }
  return options;
}

/** An empty board to follow this one. */
export function freshAfter(board) {
  const areRulesWaiting = board.usesRules && (board.isSample || isBlank(board));
  return { ...NO_BOARD, usesRules: areRulesWaiting ? IF_POSITION : false };
}

/** The board with its text rewritten by Python, which writes only board text in the usual symbols. */
export function rewritten(board, text) {
  const options = { ...board.options, dialect: null, symbols: null };
  return { ...board, text, options, file: null, isSample: false };
}

/** A patch that adds the user's rule files, each `{ name, text }`, and applies the last of them or not. */
export function withRuleFiles(work, files, usesRules) {
  let patch = {};
  for (const { name, text } of files) patch = withOwnFile({ ...work, ...patch }, text, name);
  // A file that the user has just chosen is the one that its name now means.
  const aliases = { ...work.board.aliases };
  for (const { name } of files) delete aliases[name];
  return { ...patch, board: { ...work.board, usesRules, aliases } };
}

/**
 * A patch that opens what a link holds: a board with its `options`, rule files, or both. The first rule file
 * applies to the board. The user's own board is put aside, and their rule files keep their names.
 */
export function withLink(work, { text, options, ruleFiles: foreign }) {
  const given = text ? { ...NO_BOARD, text, options } : work.board;
  const board = { ...given, linkedText: given.text };
  let patch = { board, openRules: work.openRules };
  if (foreign.length) {
    const { ruleFiles, aliases } = withForeignFiles(work.ruleFiles, foreign);
    const [openRules] = Object.keys(aliases);
    const underRules = { ...board, usesRules: true, aliases: {} };
    patch = { ...afterRenaming({ board: underRules, openRules }, aliases), ruleFiles };
  }
  const isOpenAlready = contentOf(patch) === contentOf(work);
  return isOpenAlready ? null : { ...patch, boardsAside: withOpenBoard(work) };
}
