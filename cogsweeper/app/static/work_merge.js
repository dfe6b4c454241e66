// Merges imported work into this browser's. Nothing here is lost, and nothing that is here already is added again.
import { contentOf, isBlank, isOwn, withBoards } from "./boards_aside.js";
import { ask } from "./engine.js";
import { mergedGames } from "./games.js";
import { areSamePuzzles } from "./generate.js";
import { afterRenaming, freeName, withForeignFiles } from "./rule_names.js";
import { allWork, transact } from "./store.js";
import { keep } from "./work.js";

const WHAT = "importing_work";

/** Make the whole import as one change. Resolves to how many `games`, `boards` and `ruleFiles` it added or extended. */
export async function mergeWork(imported, fileName) {
  for (;;) {
    // These two need answers that an edit cannot wait for. If their records change meanwhile, they are made again.
    const before = allWork();
    const progress = await mergedProgress(before, imported.progress, fileName);
    const coach = await mergedReplays(before, imported.replays);
    const edit = (work) => {
      const isProgressSame = work.train?.progress === before.train?.progress;
      const areReplaysSame = work.coach?.files === before.coach?.files;
      if (!isProgressSame || !areReplaysSame) return null;
      const settings = (part) => unsetSettings(work[part], imported.settings[part]);
      return {
        games: mergedGames(work.games ?? {}, imported.games),
        analyse: mergedAnalysis(work, imported),
        coach,
        play: settings("play"),
        train: { ...settings("train"), ...progress },
        generate: { ...settings("generate"), ...mergedPuzzles(work, imported.puzzles) },
      };
    };
    const start = allWork();
    if (await transact(edit, { tellsWatchers: true })) return additions(start, allWork());
  }
}

function additions(before, after) {
  const [was, now] = [before, after].map((work) => keep("analyse").valueIn(work));
  const boardsIn = ({ board, boardsAside }) => boardsAside.length + (isOwn(board) ? 1 : 0);
  return {
    games: Object.keys(after.games).filter((id) => after.games[id].game !== before.games?.[id]?.game).length,
    boards: boardsIn(now) - boardsIn(was),
    ruleFiles: now.ruleFiles.length - was.ruleFiles.length,
  };
}

/** A setting that the user has made in this browser stays. */
function unsetSettings(own = {}, imported = {}) {
  return Object.fromEntries(Object.entries(imported).filter(([key]) => own[key] === undefined));
}

async function mergedProgress(work, text, name) {
  if (text === null) return {};
  const { progress } = await ask("train/import", { progress: work.train?.progress ?? null, text, name });
  return { progress };
}

/** The imported boards are put aside, unless there is no board here, when the last of them is opened. */
function mergedAnalysis(work, imported) {
  const part = keep("analyse");
  const own = part.valueIn(work);
  const { ruleFiles, aliases } = withForeignFiles(own.ruleFiles, [
    ...imported.ruleFiles,
    ...spareRules(work, imported),
  ]);
  const known = new Set([own, ...own.boardsAside].map(contentOf));
  const boards = imported.boards.map((each) => afterRenaming(each, aliases));
  const added = boards.filter((each) => !known.has(contentOf(each)));
  if (!added.length && ruleFiles.length === own.ruleFiles.length) return {};

  const hasRoom = own.board.isSample || isBlank(own.board);
  const opened = hasRoom ? added.pop() : undefined;
  const openRules = opened?.openRules ?? own.openRules ?? ruleFiles[0]?.name ?? null;
  const values = { ...opened, openRules, ruleFiles, boardsAside: withBoards(own.boardsAside, added) };
  return part.asStep(work, WHAT, values);
}

/** The report on many games has one rule file. If this browser's report has another, the imported one is not lost. */
function spareRules(work, { replays, ruleFiles }) {
  const own = keep("coach").valueIn(work);
  const { rule_text: text, rule_name: name } = replays.rules;
  const isKept = !own.files.length || text === own.rules.rule_text || ruleFiles.some((file) => file.text === text);
  return text && !isKept ? [{ name, text }] : [];
}

async function haveSameBytes(one, other) {
  if (one.size !== other.size) return false;
  const [first, second] = await Promise.all([one, other].map(async (file) => new Uint8Array(await file.arrayBuffer())));
  return first.every((byte, index) => byte === second[index]);
}

async function isAmong(file, others) {
  for (const other of others) {
    if (await haveSameBytes(file, other)) return true;
  }
  return false;
}

/** With no tally, the report is made again from the files when it is next looked at. */
async function mergedReplays(work, imported) {
  const own = keep("coach").valueIn(work);
  const files = [...own.files];
  for (const file of imported.files) {
    if (await isAmong(file, own.files)) continue;
    const isTaken = files.some(({ name }) => name === file.name);
    files.push(isTaken ? new File([file], freeName(file.name, files)) : file);
  }
  if (files.length === own.files.length) return {};
  return { files, tally: null, rules: own.files.length ? own.rules : imported.rules };
}

/** The imported puzzles are shown as if they had just been made, so Undo brings back those that were there. */
function mergedPuzzles(work, made) {
  const part = keep("generate");
  const own = part.valueIn(work).made;
  if (!made) return {};
  if (!own) return { made };
  const history = ["undo", "redo"].flatMap((way) => part.steps(way, work).map((step) => step.patch.made));
  const isKnown = [own, ...history].some((each) => each && areSamePuzzles(each, made));
  return isKnown ? {} : part.asStep(work, WHAT, { made });
}
