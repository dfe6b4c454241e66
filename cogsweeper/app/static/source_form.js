// Analyse's form: the box with the board's text, the settings for reading it, and the fields for a blank board.
import { OPTIONS, freshAfter, optionsFrom } from "./board_changes.js";
import { isBlank } from "./boards_aside.js";
import { byId, wholeNumberIn } from "./dom.js";
import { paragraph, say } from "./labels.js";

/** The settings that are folded away, and so are listed beside the fold when they are set. */
const FOLDED_OPTIONS = ["density", "dialect", "crop", "trust_flags"];
const SQUARES_PER_MINE = 8;

export class SourceForm {
  /** Whether the input that is under way takes the place of all the text, and so makes a new board. */
  #replacesAll = false;

  /** `section` has the `board`, and takes each `change` to it. */
  constructor(section) {
    this.section = section;
    this.fields = byId("source").elements;
    this.box = this.fields.text;
    this.symbolsExample = this.fields.symbols.placeholder;
    this.box.addEventListener("beforeinput", () => {
      const { value, selectionStart, selectionEnd } = this.box;
      const unselected = value.slice(0, selectionStart) + value.slice(selectionEnd);
      this.#replacesAll = !unselected.trim();
    });
    this.box.addEventListener("input", () => this.#takeText());
    byId("reading").addEventListener("input", () => this.#takeOptions());
    this.box.form.addEventListener("submit", (event) => event.preventDefault());
  }

  get sampleText() {
    return this.box.defaultValue;
  }

  /** The text of an untouched board of the size that the fields ask for. */
  get blankText() {
    const width = wholeNumberIn(byId("blank-width"));
    const height = wholeNumberIn(byId("blank-height"));
    const mines = Math.round((width * height) / SQUARES_PER_MINE);
    const row = `${"#".repeat(width)}\n`;
    return `mines: ${mines}\n${row.repeat(height)}`;
  }

  show({ text, file, options }) {
    const { box } = this;
    if (box.value !== text) box.value = text;
    box.placeholder = file ? `${file.name}\n\n${say("app.analyse.replace_file")}` : box.dataset.placeholder;
    for (const name of Object.keys(OPTIONS)) this.#showOption(name, options[name] ?? "");
    const inUse = FOLDED_OPTIONS.filter((name) => options[name]);
    const settings = inUse.map((name) => say(`app.analyse.setting.${name}`)).join(say("list.comma"));
    byId("rare-settings").textContent = settings && say("app.analyse.more_settings.set", { settings });
  }

  /** Say how the board was read. With no `reply`, say nothing. */
  showReading(fileName, reply) {
    const readAs = fileName && reply?.form && say("app.analyse.read_as", { file: fileName, form: reply.form });
    byId("how-read").textContent = paragraph([readAs, ...(reply?.notes ?? [])]);
    if (reply) this.fields.symbols.placeholder = reply.symbols || this.symbolsExample;
  }

  #showOption(name, value) {
    const field = this.fields[name];
    if (OPTIONS[name] === Boolean) {
      field.checked = Boolean(value);
      return;
    }
    // Writing 0.1 over a half-typed 0.10 would move the caret.
    const isSameNumber = OPTIONS[name] === Number && field.value !== "" && Number(field.value) === value;
    if (!isSameNumber && field.value !== String(value)) field.value = value;
  }

  #takeText() {
    const before = this.section.board;
    const text = this.box.value;
    const isNewBoard = this.#replacesAll || Boolean(before.file) || !text.trim();
    // Text of several lines can come as several inputs.
    this.#replacesAll = false;
    let board = before;
    if (isNewBoard) {
      // Settings that were made before any text are meant for the board that follows.
      board = { ...freshAfter(before), options: isBlank(before) ? before.options : {} };
    }
    this.section.change("typing", { board: { ...board, text, isSample: false } }, !isNewBoard);
  }

  #takeOptions() {
    const options = optionsFrom((name) => {
      const field = this.fields[name];
      return OPTIONS[name] === Boolean ? field.checked : field.value;
    });
    this.section.change("a_setting", { board: { ...this.section.board, options } }, true);
  }
}
