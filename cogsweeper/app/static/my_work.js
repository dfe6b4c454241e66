// The My work dialog: what this browser keeps and how safely, with the export and import of all of it.
import { isBegun } from "./games.js";
import { download, notify, report, sentence } from "./notices.js";
import { sections } from "./sections.js";
import { allWork, synchronise } from "./store.js";
import { contentsOf, readWorkFile, writeWorkFile } from "./work_file.js";
import { mergeWork } from "./work_merge.js";

const byId = (id) => document.getElementById(id);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function inWords({ games, boards, ruleFiles }) {
  return `${counted(games, "game")}, ${counted(boards, "board")} and ${counted(ruleFiles, "rule file")}`;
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
    // Firefox puts the question to the user, so it waits until they have done something. Only a secure page can ask.
    const asked = new AbortController();
    for (const type of ["click", "keyup"]) {
      const askToKeep = () => {
        asked.abort();
        navigator.storage?.persist();
      };
      document.addEventListener(type, askToKeep, { signal: asked.signal });
    }
  }

  takes(files) {
    return files.length === 1 && /^cogsweeper-work.*\.json$/i.test(files[0].name);
  }

  /** Import a file. */
  async open([file]) {
    this.#show();
    this.dialog.ariaBusy = "true";
    notify(this.notice, `Importing ${file.name}…`, "luck");
    try {
      const imported = await readWorkFile(file);
      const added = await mergeWork(imported, file.name);
      const news = Object.values(added).some(Boolean)
        ? `It brought ${inWords(added)} that you did not have.`
        : "You already had all its games, boards and rule files.";
      notify(this.notice, `${file.name} is merged with your work. ${news}`, "good");
      await this.#takeUpLatest(imported.games);
    } catch (error) {
      const cause = error.name === "AbortError" ? "Stopped" : error.message.replace(/\.$/, "");
      notify(this.notice, `${sentence(cause)}. Nothing was changed.`);
    }
    this.dialog.ariaBusy = "false";
    this.#describe();
  }

  /** In a browser where no game is under way, the game that was played last goes on. */
  async #takeUpLatest([latest]) {
    const { games, play } = allWork();
    const current = games[play?.current];
    if (!latest || !games[latest.origin] || (current && isBegun(current))) return;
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
    byId("work-contents").textContent = inWords(counts);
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
