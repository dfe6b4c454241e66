// The Analyse section: a source and a rule file on one side, and on the other the view that the server makes of them.
import { encoded, watchFiles } from "./files.js";
import { giveUp, notify, post, report } from "./server.js";
import { View, isShortcut } from "./view.js";

const TYPING_PAUSE_MS = 220;
const TYPED_CELLS = { " ": "#", Backspace: "#", Delete: "#", f: "F", m: "*" };

export class Analyse {
  /** `reveal` brings this section to the front. */
  constructor(reveal) {
    this.element = document.querySelector("#study-room");
    this.fields = document.querySelector("#source").elements;
    this.result = document.querySelector("#result");
    this.notice = document.querySelector("#trouble");
    this.brushes = document.querySelector("#brushes");
    this.file = null;
    const form = this.fields.text.form;
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("input", (event) => this.#changed(event.target));
    this.fields.open.addEventListener("click", () => this.fields.file.click());
    this.fields.blank.addEventListener("click", () => this.#startBlank());
    this.result.addEventListener("keydown", (event) => this.#typeOnSquare(event));
    watchFiles(this.fields.file, (file) => {
      reveal();
      this.#take(file).catch((error) => report(this.notice, error));
    });
    document.addEventListener("paste", (event) => {
      const text = event.clipboardData.getData("text");
      if (!text || !isShortcut(event)) return;
      reveal();
      this.load(text);
    });
  }

  enter() {
    if (!this.latest) this.#analyse();
  }

  load(text, ruleText = undefined) {
    this.file = null;
    this.fields.text.value = text;
    if (ruleText !== undefined) this.fields.rule_text.value = ruleText;
    this.#forgetOptions();
    this.#analyse();
  }

  press(event) {
    if (!event.target.matches("[type=radio]")) this.view?.press(event);
  }

  #forgetOptions() {
    for (const name of ["mines", "dialect"]) this.fields[name].value = "";
    for (const name of ["crop", "trust_flags"]) this.fields[name].checked = false;
  }

  async #take(file) {
    if (/\.ya?ml$/i.test(file.name)) this.fields.rule_text.value = await file.text();
    else {
      this.file = { name: file.name, data: await encoded(file) };
      this.fields.text.value = "";
      this.#forgetOptions();
    }
    this.#analyse();
  }

  #startBlank() {
    const [width, height] = ["width", "height"].map((side) =>
      Math.min(Math.max(this.fields[`blank-${side}`].valueAsNumber || 1, 1), 100),
    );
    this.load(`mines: ${Math.round((width * height) / 8)}\n${`${"#".repeat(width)}\n`.repeat(height)}`);
  }

  #changed(field) {
    if (field.id.startsWith("blank-") || field === this.fields.file) return;
    if (field.id === "rule-starts") this.fields.rule_text.value = field.value;
    if (field === this.fields.text) this.file = null;
    this.#analyse(TYPING_PAUSE_MS);
  }

  get #request() {
    const { text, rule_text, mines, density, dialect, crop, trust_flags } = this.fields;
    return {
      ...(this.file ?? { text: text.value }),
      rules: { rule_text: rule_text.value },
      mines: mines.value ? mines.valueAsNumber : null,
      density: density.value ? density.valueAsNumber : null,
      dialect: dialect.value || null,
      crop: crop.checked,
      trust_flags: trust_flags.checked,
    };
  }

  async #analyse(pause = 0) {
    giveUp(this.latest);
    const mine = (this.latest = new AbortController());
    this.element.ariaBusy = "true";
    await new Promise((resume) => setTimeout(resume, pause));
    try {
      const isEmpty = !this.file && !this.fields.text.value.trim();
      const reply =
        mine === this.latest &&
        (isEmpty ? { html: "", notes: [] } : await post("analysis", this.#request, mine.signal));
      if (mine === this.latest) this.#show(reply);
    } catch (error) {
      if (mine === this.latest) report(this.notice, error);
    }
    if (mine === this.latest) this.element.ariaBusy = "false";
  }

  #show({ html, header, form, notes }) {
    const focused = this.result.querySelector("td:focus")?.dataset.square;
    notify(this.notice, "");
    this.result.innerHTML = html;
    this.view = this.result.querySelector(".cw-board") ? new View(this.result.firstElementChild) : null;
    this.header = header ?? null;
    this.brushes.hidden = this.header === null;
    this.result.toggleAttribute("data-editing", this.header !== null);
    document.querySelector("#how-read").textContent = [this.file && `${this.file.name}: ${form}.`, ...notes]
      .filter(Boolean)
      .join(" ");
    if (this.header === null) return;
    if (this.file) this.fields.text.value = this.header + this.view.board.text();
    this.view.onPick = (name) => this.#pick(name);
    if (focused) this.view.board.focus(focused);
  }

  #pick(name) {
    const brush = this.brushes.querySelector(":checked").value;
    if (brush) this.#edit(name, brush);
    else if (!this.view.proof.readAbout(name)) this.#askWhy(name).catch((error) => report(this.notice, error));
  }

  async #askWhy(name) {
    const { proof, board } = this.view;
    const { html } = await post("analysis", { ...this.#request, why: name }, this.latest.signal);
    proof.panel.querySelector(".answer")?.remove();
    proof.panel.prepend(Object.assign(document.createElement("div"), { className: "answer", innerHTML: html }));
    proof.load(board);
    proof.advance(1);
  }

  #typeOnSquare(event) {
    const name = this.header !== null && isShortcut(event) && this.view.board.nameAt(event);
    const text = TYPED_CELLS[event.key] ?? (/^[0-9#F?*_]$/.test(event.key) && event.key);
    if (!name || !text) return;
    event.preventDefault();
    this.#edit(name, text);
  }

  #edit(name, text) {
    const { board } = this.view;
    board.write([[name, text]]);
    board.show({});
    this.file = null;
    this.fields.text.value = this.header + board.text();
    this.fields.dialect.value = "cogsweeper";
    this.#analyse(TYPING_PAUSE_MS);
  }
}
