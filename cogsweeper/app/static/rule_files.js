// The user's rule files. One is open in the editor, and the board says whether that one applies to it.
import { ask, giveUp } from "./engine.js";
import { limits } from "./limits.js";
import { download, notify, sentence } from "./notices.js";
import { RuleEditor } from "./rule_editor.js";

const FIRST_NAME = "my-rules.yaml";
const byId = (id) => document.getElementById(id);

export class RuleFiles {
  /** `change` takes words for undo, a patch of the work, and whether it is typing. */
  constructor(work, change) {
    Object.assign(this, { work, change });
    this.notice = byId("rule-trouble");
    this.editor = new RuleEditor(byId("rule-text"), (text) => this.#typed(text));
    byId("rule-starts").addEventListener("change", ({ target }) => {
      const [option] = target.selectedOptions;
      const patch = this.adding(option.value, option.dataset.name);
      target.selectedIndex = 0;
      change("starting a rule file", this.#applied(patch, true));
    });
    byId("rule-choice").addEventListener("change", ({ target }) =>
      change("choosing a rule file", { openRules: target.value }),
    );
    byId("rules-apply").addEventListener("change", ({ target }) =>
      change("switching the rule file", this.#applied({}, target.checked)),
    );
    byId("rules-save").addEventListener("click", () => download(this.open.name, this.open.text));
    byId("rules-delete").addEventListener("click", () => {
      const ruleFiles = this.all.filter(({ name }) => name !== this.open.name);
      change("deleting a rule file", this.#applied({ ruleFiles, openRules: ruleFiles.at(-1)?.name ?? null }, false));
    });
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

  /** A patch that adds a file and opens it. A file whose name it has keeps its text, under another name. */
  adding(text, wanted = FIRST_NAME, files = this.all) {
    const name = wanted.replace(/^.*[/\\]/s, "").slice(-200) || FIRST_NAME;
    if (files.some((file) => file.name === name && file.text === text)) return { ruleFiles: files, openRules: name };
    const others = files.filter((file) => file.text.trim());
    if (others.length >= limits.ruleFiles)
      throw new Error(`The app keeps at most ${limits.ruleFiles} rule files. Delete one first.`);
    let [spare, count] = [name, 1];
    while (others.some((file) => file.name === spare)) spare = name.replace(/(\.\w+)?$/, `-${(count += 1)}$1`);
    const moved = others.map((file) => (file.name === name ? { ...file, name: spare } : file));
    return { ruleFiles: [...moved, { name, text }], openRules: name };
  }

  /** `inForce` names the files that the latest answer used, which a board may name for itself. */
  show(inForce = []) {
    const { name, text } = this.open;
    const { usesRules } = this.work.value.board;
    const isNamed = !usesRules && inForce.includes(name);
    const choice = byId("rule-choice");
    choice.replaceChildren(...this.all.map((file) => new Option(file.name, file.name, false, file.name === name)));
    byId("rule-file").hidden = !this.all.length;
    Object.assign(byId("rules-apply"), { checked: Boolean(usesRules) || isNamed, disabled: isNamed });
    byId("rules-state").textContent = isNamed ? "The board names it" : usesRules ? "" : "The answer does not use it";
    this.editor.text = text;
  }

  /** Check the open file by itself, whether or not a board uses it. */
  async check() {
    const { name, text } = this.open;
    if (this.checked === name + text) return;
    this.checked = name + text;
    giveUp(this.checking);
    const mine = (this.checking = new AbortController());
    let fault = null;
    if (text.trim()) await ask("analysis/rules", this.choice, mine.signal).catch((error) => (fault = error));
    if (mine !== this.checking) return;
    if (fault && !fault.error) [this.checked, fault] = [null, null];
    this.editor.point(fault?.source === name ? fault : null);
    notify(this.notice, fault ? sentence(fault.line ? `line ${fault.line}: ${fault.cause}` : fault.message) : "");
  }

  #applied(patch, usesRules) {
    return { ...patch, board: { ...this.work.value.board, usesRules } };
  }

  #typed(text) {
    const { name } = this.open;
    const isNew = !this.all.length;
    const ruleFiles = isNew ? [{ name, text }] : this.all.map((file) => (file.name === name ? { name, text } : file));
    const { usesRules } = this.work.value.board;
    this.change("typing rules", this.#applied({ ruleFiles, openRules: name }, usesRules || !this.open.text), true);
  }
}
