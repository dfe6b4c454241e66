// The user's rule files. One is open in the editor, and the board says whether that one applies to it.
import { IF_POSITION } from "./board_changes.js";
import { byId } from "./dom.js";
import { ask, giveUp } from "./engine.js";
import { say } from "./labels.js";
import { announce, download, notify, sentence } from "./notices.js";
import { RuleEditor } from "./rule_editor.js";
import { FIRST_NAME, filesOnBoard, withOwnFile } from "./rule_names.js";

export class RuleFiles {
  /** The name and text of the file that was checked last, so that it is not checked again. */
  #checked = null;
  #checking = null;

  /** `change` takes the name of a step of undo, a patch of the work, and whether it is typing. */
  constructor(work, change) {
    this.work = work;
    this.change = change;
    this.notice = byId("rule-trouble");
    this.editor = new RuleEditor(byId("rule-text"), (text) => this.#typed(text));
    byId("rule-starts").addEventListener("change", ({ target }) => this.#startFrom(target));
    byId("rule-choice").addEventListener("change", ({ target }) =>
      change("choosing_a_rule_file", { openRules: target.value }),
    );
    byId("rules-apply").addEventListener("change", ({ target: { checked } }) =>
      change("switching_the_rule_file", ({ board }) => ({ board: { ...board, usesRules: checked } })),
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
    if (isNamed) standing = say("app.rules.named");
    else if (!board.usesRules) standing = say("app.rules.unused");
    byId("rules-state").textContent = standing;
    this.editor.text = text;
  }

  /** Check the open file by itself, whether or not a board uses it. */
  async check() {
    const { name, text } = this.open;
    if (this.#checked === name + text) return;
    this.#checked = name + text;
    giveUp(this.#checking);
    const mine = new AbortController();
    this.#checking = mine;
    let failure = null;
    try {
      if (text.trim()) await ask("analysis/rules", this.choice, mine.signal);
    } catch (error) {
      failure = error;
    }
    if (mine !== this.#checking) return;
    const isUnanswered = Boolean(failure) && !failure.error;
    if (isUnanswered) this.forgetCheck();
    this.#showFault(isUnanswered ? null : failure, name);
  }

  /** Have the next `check` ask again, even if the file is the same. */
  forgetCheck() {
    this.#checked = null;
  }

  #showFault(fault, fileName) {
    this.editor.point(fault?.source === fileName ? fault.line : null);
    if (fault?.line) notify(this.notice, say("app.rules.fault", { line: fault.line, cause: fault.cause }));
    else notify(this.notice, sentence(fault?.message ?? ""));
  }

  #startFrom(menu) {
    const [option] = menu.selectedOptions;
    menu.selectedIndex = 0;
    try {
      this.change("starting_a_rule_file", (work) => ({
        ...withOwnFile(work, option.value, option.dataset.name),
        board: { ...work.board, usesRules: IF_POSITION },
      }));
    } catch (error) {
      announce(error.message);
    }
  }

  #deleteOpen() {
    const { name } = this.open;
    this.change("deleting_a_rule_file", ({ ruleFiles, board }) => {
      const others = ruleFiles.filter((file) => file.name !== name);
      return { ruleFiles: others, openRules: others.at(-1)?.name ?? null, board: { ...board, usesRules: false } };
    });
  }

  #typed(text) {
    const before = this.open;
    const edit = (work) => {
      const board = { ...work.board, usesRules: work.board.usesRules || (!before.text && IF_POSITION) };
      const isThere = (file) => file.name === before.name && file.text === before.text;
      // The file is new, or another tab has changed it, and that text must be kept too.
      if (!work.ruleFiles.some(isThere)) return { ...withOwnFile(work, text, before.name), board };
      const ruleFiles = work.ruleFiles.map((file) => (isThere(file) ? { name: file.name, text } : file));
      return { ruleFiles, boardsAside: work.boardsAside, openRules: before.name, board };
    };
    this.change("typing_rules", edit, true);
  }
}
