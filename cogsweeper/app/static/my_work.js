// The My work dialog: what this browser keeps and how safely, with the export and import of all of it.
import { byId } from "./dom.js";
import { isBegun } from "./games.js";
import { plural, say } from "./labels.js";
import { download, notify, report, sentence, wasStopped } from "./notices.js";
import { sections } from "./sections.js";
import { allWork, synchronise } from "./store.js";
import { contentsOf, readWorkFile, writeWorkFile } from "./work_file.js";
import { mergeWork } from "./work_merge.js";

/** Counts of games, boards and rule files, each with its noun, as the gaps of a sentence. */
function inWords({ games, boards, ruleFiles }) {
  return {
    games: plural("noun.game", games),
    boards: plural("app.work.boards", boards),
    rule_files: plural("app.work.rule_files", ruleFiles),
  };
}

function aboutFailedImport(error) {
  if (wasStopped(error)) return say("app.work.import_stopped");
  const cause = sentence(error.message).replace(/[.。]$/, "");
  return say("app.work.import_failed", { cause });
}

/** Firefox puts the question to the user, so it waits until they have done something. Only a secure page can ask. */
function askBrowserToKeepWork() {
  const listening = new AbortController();
  const askOnce = () => {
    listening.abort();
    navigator.storage?.persist();
  };
  for (const type of ["click", "keyup"]) document.addEventListener(type, askOnce, { signal: listening.signal });
}

export class MyWork {
  constructor() {
    this.dialog = byId("my-work");
    this.notice = byId("work-notice");
    const picker = byId("work-file");
    byId("open-my-work").addEventListener("click", () => this.#show());
    byId("work-export").addEventListener("click", () => this.#export());
    byId("unstored-export").addEventListener("click", () => this.#export());
    byId("work-import").addEventListener("click", () => picker.click());
    picker.addEventListener("change", () => {
      if (picker.files.length) this.open([...picker.files]);
      picker.value = "";
    });
    askBrowserToKeepWork();
  }

  takes(files) {
    return files.length === 1 && /^cogsweeper-work.*\.json$/i.test(files[0].name);
  }

  /** Import a file. */
  async open([file]) {
    this.#show();
    this.dialog.ariaBusy = "true";
    notify(this.notice, say("app.work.importing", { file: file.name }), "luck");
    try {
      const imported = await readWorkFile(file);
      const added = await mergeWork(imported, file.name);
      const key = Object.values(added).some(Boolean) ? "app.work.merged" : "app.work.merged.nothing_new";
      notify(this.notice, say(key, { file: file.name, ...inWords(added) }), "good");
      await this.#takeUpLatest(imported.games);
    } catch (error) {
      notify(this.notice, aboutFailedImport(error));
    }
    this.dialog.ariaBusy = "false";
    this.#describe();
  }

  /** In a browser where no game is under way, the game that was played last goes on. */
  async #takeUpLatest([latest]) {
    const { games, play } = allWork();
    const current = games[play?.current];
    const isUnderWay = current && isBegun(current);
    if (isUnderWay || !latest || !games[latest.origin]) return;
    await sections.play.bringBack(latest.origin).catch((error) => sections.play.complain(error));
  }

  #show() {
    notify(this.notice, "");
    this.#describe();
    if (!this.dialog.open) this.dialog.showModal();
  }

  async #describe() {
    const { games, boards, ruleFiles } = contentsOf(allWork());
    const counts = { games: games.length, boards: boards.length, ruleFiles: ruleFiles.length };
    byId("work-contents").textContent = say("app.work.contents", inWords(counts));
    const isPersistent = await navigator.storage?.persisted();
    byId("work-persistent").hidden = !isPersistent;
    byId("work-evictable").hidden = Boolean(isPersistent);
  }

  async #export() {
    try {
      await synchronise();
      const today = new Date().toISOString().slice(0, 10);
      download(`cogsweeper-work-${today}.json`, await writeWorkFile(allWork()));
    } catch (error) {
      this.#show();
      report(this.notice, error);
    }
  }
}
