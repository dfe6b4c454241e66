// The file that holds all of the user's work: writing it, and reading and checking it.
// docs/reference/app.md gives its format.
import { isOwn } from "./boards_aside.js";
import { ask } from "./engine.js";
import { base64Of } from "./files.js";
import { begunGames } from "./games.js";
import { say } from "./labels.js";
import { keep } from "./work.js";

const KIND = "cogsweeper-work";
const FORMAT = 1;
const GAMES_PER_REQUEST = 20;
const SETTINGS = {
  play: ["settings", "switches"],
  generate: ["settings"],
  train: ["topic", "view", "reasons", "rules"],
};

const isPlainObject = (value) => value?.constructor === Object;

/** A copy of a value in which each file or picture is written out as `{ base64, name, type }`. */
async function withFilesAsText(value) {
  if (value instanceof Blob) return { base64: await base64Of(value), name: value.name ?? "", type: value.type };
  if (Array.isArray(value)) return Promise.all(value.map(withFilesAsText));
  if (!isPlainObject(value)) return value;
  const values = await Promise.all(Object.values(value).map(withFilesAsText));
  return Object.fromEntries(Object.keys(value).map((key, index) => [key, values[index]]));
}

/** For `JSON.parse`: turns what `withFilesAsText` wrote back into a file. */
function fileOrValue(_, value) {
  if (typeof value?.base64 !== "string") return value;
  const bytes = Uint8Array.from(atob(value.base64), (letter) => letter.charCodeAt(0));
  return new File([bytes], value.name ?? "", { type: value.type });
}

function settingsIn(work) {
  const settings = {};
  for (const [part, keys] of Object.entries(SETTINGS)) {
    const chosen = keys.filter((key) => work[part]?.[key] !== undefined);
    settings[part] = Object.fromEntries(chosen.map((key) => [key, work[part][key]]));
  }
  return settings;
}

/** What an export of this work holds. The open board, if it is the user's own, is the last of the boards. */
export function contentsOf(work) {
  const { board, openRules, boardsAside, ruleFiles } = keep("analyse").valueIn(work);
  const { files, rules } = keep("coach").valueIn(work);
  const { current, seconds } = keep("play").valueIn(work);
  const games = begunGames(work).map(([id, kept]) => (id === current ? { ...kept, seconds } : kept));
  const hasBoard = isOwn(board) || board.linkedText !== undefined;
  return {
    kind: KIND,
    format: FORMAT,
    games,
    boards: hasBoard ? [...boardsAside, { board, openRules }] : boardsAside,
    ruleFiles,
    progress: keep("train").valueIn(work).progress,
    replays: { files, rules },
    puzzles: keep("generate").valueIn(work).made,
    settings: settingsIn(work),
  };
}

export async function writeWorkFile(work) {
  return `${JSON.stringify(await withFilesAsText(contentsOf(work)))}\n`;
}

/** What a file holds, as `contentsOf` gives it. Throws an Error that is fit to show unless all of it is sound. */
export async function readWorkFile(file) {
  let contents;
  try {
    contents = JSON.parse(await file.text(), fileOrValue);
  } catch (error) {
    throw new Error(say("app.work.damaged", { file: file.name }), {
      cause: error,
    });
  }
  if (contents?.kind !== KIND) throw new Error(say("app.work.foreign", { file: file.name }));
  if (contents.format > FORMAT) throw new Error(say("app.work.newer", { file: file.name }));

  // A request has a limit of size, so files are sent without their bytes, and games a few at a time.
  const check = (parts) => ask("work/check", { name: file.name, ...parts });
  const outline = Array.isArray(contents.games) ? { ...contents, games: [] } : contents;
  const withoutBytes = (_, value) => (value instanceof Blob ? { decoded: value.name } : value);
  await check({ outline: JSON.stringify(outline, withoutBytes) });
  const games = [];
  for (let first = 0; first < contents.games.length; first += GAMES_PER_REQUEST) {
    const batch = contents.games.slice(first, first + GAMES_PER_REQUEST).map((game) => JSON.stringify(game));
    const checked = await check({ games: batch, first });
    games.push(...checked.games);
  }
  return { ...contents, games };
}
