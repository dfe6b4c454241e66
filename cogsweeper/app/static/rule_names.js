// Adding a rule file to the user's own, when its name may be taken. A rule file is `{ name, text }`.
//
// A board that came from elsewhere may name a rule file that is kept here under another name. It then has `aliases`,
// from the name that it uses to the name that is kept. They hold for that board alone.
import { say } from "./labels.js";
import { limits } from "./limits.js";

export const FIRST_NAME = "my-rules.yaml";
const LONGEST_NAME = 200;
const EXTENSION = /(\.\w+)?$/;

/** A board may name a file without its extension and in any case, so names that differ only in those clash. */
const stemOf = (name) => name.replace(EXTENSION, "").toLowerCase();

function withoutFolder(wanted = "") {
  return wanted.replace(/^.*[/\\]/s, "").slice(-LONGEST_NAME) || FIRST_NAME;
}

/** The name itself if it is free, or else the first of NAME-2, NAME-3 and so on that is. */
export function freeName(name, files) {
  const taken = new Set(files.map((file) => stemOf(file.name)));
  let free = name;
  for (let number = 2; taken.has(stemOf(free)); number += 1) free = name.replace(EXTENSION, `-${number}$1`);
  return free;
}

function requireRoom(files) {
  if (files.length > limits.ruleFiles) throw new Error(say("app.rules.too_many", { count: limits.ruleFiles }));
  return files;
}

/**
 * Add files that come from elsewhere, in a link or an import. The user's own keep their names and texts, and a text
 * that the user has already is not added again. Returns all the `ruleFiles`, and the `aliases` of those that came.
 */
export function withForeignFiles(own, foreign) {
  const files = [...own];
  const aliases = [];
  for (const { name: wanted, text } of foreign) {
    const name = withoutFolder(wanted);
    const copies = own.filter((file) => file.text === text);
    let kept = copies.find((file) => file.name === name) ?? copies[0];
    if (!kept) {
      kept = { name: freeName(name, files), text };
      files.push(kept);
    }
    aliases.push([name, kept.name]);
  }
  return { ruleFiles: requireRoom(files), aliases: Object.fromEntries(aliases) };
}

/** A board with the name of its open rule file, after files have been given new names. `renames` is from old to new. */
export function afterRenaming({ board, openRules }, renames) {
  const newName = (name) => (Object.hasOwn(renames, name) ? renames[name] : name);
  const earlier = Object.entries(board.aliases ?? {});
  const added = Object.entries(renames).filter(([old]) => !earlier.some(([, kept]) => kept === old));
  const pairs = [...added, ...earlier.map(([used, kept]) => [used, newName(kept)])];
  const aliases = Object.fromEntries(pairs.filter(([used, kept]) => used !== kept));
  return { board: { ...board, aliases }, openRules: newName(openRules) };
}

/**
 * A patch of Analyse's work that adds and opens a file that the user has chosen. It takes its name, and an older file
 * of that name is kept under another, which the boards that are put aside go on using.
 */
export function withOwnFile({ ruleFiles, boardsAside }, text, wanted) {
  const name = withoutFolder(wanted);
  const older = ruleFiles.find((file) => file.name === name);
  if (older?.text === text) return { ruleFiles, boardsAside, openRules: name };
  const others = ruleFiles.filter((file) => file !== older && file.text.trim());
  if (!older?.text.trim()) return { ruleFiles: requireRoom([...others, { name, text }]), boardsAside, openRules: name };

  // If this text had to give up the name before, the two files swap names, and neither is doubled.
  const displaced = others.find((file) => file.text === text && stemOf(file.name).startsWith(`${stemOf(name)}-`));
  const spare = displaced?.name ?? freeName(name, ruleFiles);
  const renames = displaced ? { [name]: spare, [spare]: name } : { [name]: spare };
  const files = [...others.filter((file) => file !== displaced), { name: spare, text: older.text }, { name, text }];
  return {
    ruleFiles: requireRoom(files),
    boardsAside: boardsAside.map((each) => afterRenaming(each, renames)),
    openRules: name,
  };
}

/** The name by which a board knows one of the user's files. */
export function nameOnBoard(board, name) {
  if (board.text.includes(name)) return name;
  const alias = Object.entries(board.aliases ?? {}).find(([, kept]) => kept === name);
  return alias?.[0] ?? name;
}

/** The files that a board can name, as a Map from the name that it uses. An alias hides a file of the same name. */
export function filesOnBoard(board, files) {
  const named = new Map();
  for (const file of files) {
    const name = nameOnBoard(board, file.name);
    if (name !== file.name || !named.has(name)) named.set(name, file);
  }
  return named;
}
