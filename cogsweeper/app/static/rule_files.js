// The user's rule files. One is open in the editor, and the board says whether that one applies to it.
import { ask, giveUp } from "./engine.js";
import { announce, download, notify, sentence } from "./notices.js";
import { RuleEditor } from "./rule_editor.js";
import { FIRST_NAME, filesOnBoard, withOwnFile } from "./rule_names.js";

const byId = (id) => document.getElementById(id);

export class RuleFiles {
  /** `change` takes words for undo, a patch of the work, and whether it is typing. */
  constructor(work, change) {
    this.work = work;
    this.change = change;
    this.notice = byId("rule-trouble");
    this.editor = new RuleEditor(byId("rule-text"), (text) => this.#typed(text));
    byId("rule-starts").addEventListener("change", ({ target }) => this.#startFrom(target));
    byId("rule-choice").addEventListener("change", ({ target }) =>
      change("choosing a rule file", { openRules: target.value }),
    );
    byId("rules-apply").addEventListener("change", ({ target: { checked } }) =>
      change("switching the rule file", ({ board }) => ({ board: { ...board, usesRules: checked } })),
    );
    byId("rules-save").addEventListener("click", () => download(this.open.name, this.open.text));
    byId("rules-delete").addEventListener("click", () => this.#deleteOpen());
  }

  get all() {
    return this.work.value.ruleFiles;
  }

  get open() {
    return this.all.find(({ name }) => name === this.work.value.openRules) ?? { name: FIRST_NAME, text: "" };
  }

  /** The open file, as a request takes it. */
  get choice() {
    return { rule_text: this.open.text, rule_name: this.open.name };
  }

  /** `inForce` names the files that the latest answer used, which a board may name for itself. */
  show(inForce = []) {
    const { name, text } = this.open;
    const { board } = this.work.value;
    const files = filesOnBoard(board, this.all);
    const isNamed = !board.usesRules && inForce.some((used) => files.get(used)?.name === name);
    const options = this.all.map((file) => new Option(file.name, file.name, false, file.name === name));
    byId("rule-choice").replaceChildren(...options);
    byId("rule-file").hidden = !this.all.length;
    byId("rules-apply").checked = Boolean(board.usesRules) || isNamed;
    byId("rules-apply").disabled = isNamed;
    let standing = "";
    if (isNamed) standing = "The board names it";
    else if (!board.usesRules) standing = "The answer does not use it";
    byId("rules-state").textContent = standing;
    this.editor.text = text;
  }

  /** Check the open file by itself, whether or not a board uses it. */
  async check() {
    const { name, text } = this.open;
    if (this.checked === name + text) return;
    this.checked = name + text;
    giveUp(this.checking);
    const mine = new AbortController();
    this.checking = mine;
    let fault = null;
    if (text.trim()) await ask("analysis/rules", this.choice, mine.signal).catch((error) => (fault = error));
    if (mine !== this.checking) return;
    if (fault && !fault.error) {
      // No answer came, so the file is still to be checked.
      this.checked = null;
      fault = null;
    }
    this.editor.point(fault?.source === name ? fault : null);
    const words = fault?.line ? `line ${fault.line}: ${fault.cause}` : fault?.message;
    notify(this.notice, sentence(words ?? ""));
  }

  #startFrom(menu) {
    const [option] = menu.selectedOptions;
    menu.selectedIndex = 0;
    try {
      this.change("starting a rule file", (work) => ({
        ...withOwnFile(work, option.value, option.dataset.name),
        board: { ...work.board, usesRules: true },
      }));
    } catch (error) {
      announce(error.message);
    }
  }

  #deleteOpen() {
    const { name } = this.open;
    this.change("deleting a rule file", ({ ruleFiles, board }) => {
      const others = ruleFiles.filter((file) => file.name !== name);
      return { ruleFiles: others, openRules: others.at(-1)?.name ?? null, board: { ...board, usesRules: false } };
    });
  }

  #typed(text) {
    const before = this.open;
    const edit = (work) => {
      const board = { ...work.board, usesRules: work.board.usesRules || !before.text };
      const isThere = (file) => file.name === before.name && file.text === before.text;
      // The file is new, or another tab has changed it, and that text must be kept too.
      if (!work.ruleFiles.some(isThere)) return { ...withOwnFile(work, text, before.name), board };
      const ruleFiles = work.ruleFiles.map((file) => (isThere(file) ? { name: file.name, text } : file));
      return { ruleFiles, boardsAside: work.boardsAside, openRules: before.name, board };
    };
    this.change("typing rules", edit, true);
  }
}
