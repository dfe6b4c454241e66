// The Analyse section's work: a board with the settings that belong to it, and the user's rule files.
import { BoardsAside, contentOf, withOpenBoard } from "./boards_aside.js";
import { ask, encoded, giveUp, textOf } from "./engine.js";
import { Findings } from "./findings.js";
import { copyLink } from "./links.js";
import { announce, download, notify, offer, report, sentence } from "./notices.js";
import { RuleFiles } from "./rule_files.js";
import { afterRenaming, filesOnBoard, nameOnBoard, withForeignFiles, withOwnFile } from "./rule_names.js";
import { bringUp, panels, sections } from "./sections.js";
import { keep } from "./work.js";

const TYPING_PAUSE_MS = 220;
// A longer text would make the text box slow, so it stays a file.
const LONGEST_TEXT = 200_000;
const OPTIONS = { mines: "number", density: "number", dialect: "text", symbols: "text", crop: "on", trust_flags: "on" };
const NO_BOARD = { text: "", file: null, name: "", options: {}, usesRules: false, extra: null };
// A rule file that is written before any board waits for a position, and is never applied to a game.
const IF_POSITION = "if it is a position";
const byId = (id) => document.getElementById(id);
const isRuleFile = (file) => /\.ya?ml$/i.test(file.name);

function optionsFrom(textFor) {
  const given = Object.entries(OPTIONS).filter(([name]) => textFor(name));
  const readers = { number: Number, text: String, on: Boolean };
  return Object.fromEntries(given.map(([name, kind]) => [name, readers[kind](textFor(name))]));
}

/** An empty board to follow this one. */
function freshAfter({ isSample, text, file, usesRules }) {
  const isWaiting = isSample || !(file || text.trim());
  return { ...NO_BOARD, usesRules: usesRules && isWaiting ? IF_POSITION : false };
}

/** The board with its text rewritten by Python, which writes only board text in the usual symbols. */
function rewritten(board, text) {
  return { ...board, text, file: null, isSample: false, options: { ...board.options, dialect: null, symbols: null } };
}

/** A patch that adds the user's rule files, each `{ name, text }`, and applies the last of them or not. */
function withRuleFiles(work, files, usesRules) {
  let patch = {};
  for (const { name, text } of files) patch = withOwnFile({ ...work, ...patch }, text, name);
  // A file that the user has just chosen is the one that its name now means.
  const aliases = Object.entries(work.board.aliases ?? {}).filter(([used]) => !files.some(({ name }) => name === used));
  return { ...patch, board: { ...work.board, usesRules, aliases: Object.fromEntries(aliases) } };
}

/**
 * A patch that opens what a link holds: a board with its `options`, a rule file, or both. The user's own board is put
 * aside, and their rule files keep their names.
 */
function withLink(work, { text, options, ruleFile }) {
  const given = text ? { ...NO_BOARD, text, options } : work.board;
  const board = { ...given, linkedText: given.text };
  let patch = { board, openRules: work.openRules };
  if (ruleFile.text.trim()) {
    const { ruleFiles, aliases } = withForeignFiles(work.ruleFiles, [ruleFile]);
    const [openRules] = Object.keys(aliases);
    patch = { ...afterRenaming({ board: { ...board, usesRules: true, aliases: {} }, openRules }, aliases), ruleFiles };
  }
  const isOpenAlready = contentOf(patch) === contentOf(work);
  return isOpenAlready ? null : { ...patch, boardsAside: withOpenBoard(work) };
}

export default class Analyse {
  constructor(element) {
    this.element = element;
    this.fields = byId("source").elements;
    this.notice = byId("trouble");
    const board = { ...NO_BOARD, text: this.fields.text.defaultValue, isSample: true };
    this.work = keep("analyse", { board, ruleFiles: [], openRules: null, boardsAside: [] });
    this.boardsAside = new BoardsAside(byId("boards-aside"), (...change) => this.#change(...change));
    this.rules = new RuleFiles(this.work, (...change) => this.#change(...change));
    this.findings = new Findings(this);
    this.work.watch((changed) => Object.keys(changed).length && this.#refresh());
    this.#listen();
    this.#showWork();
  }

  get board() {
    return this.work.value.board;
  }

  get view() {
    return this.findings.view;
  }

  enter() {
    this.rules.editor.start().catch((error) => report(this.rules.notice, error));
    if (this.isBehind ?? true) this.#refresh();
  }

  press(event) {
    this.view?.press(event);
  }

  /** Put a new board in place of this one, which Undo brings back. It has `text` or a `file`. */
  load({ ruleText = "", ruleName, what = "opening a board", ...given }) {
    this.#change(what, (work) => {
      const board = { ...freshAfter(work.board), name: given.file?.name ?? "", ...given };
      if (!ruleText.trim()) return { board };
      return withRuleFiles({ ...work, board }, [{ name: ruleName, text: ruleText }], true);
    });
    bringUp("analyse");
  }

  /** Change this board, keeping whatever of it is not given. */
  amend(what, changes, runOn = false) {
    const options = { ...this.board.options, ...changes.options };
    this.#change(what, { board: { ...this.board, ...changes, options } }, runOn);
  }

  /** Put board text that Python has written in place of this board's text or file. */
  rewrite(what, text) {
    this.#change(what, { board: rewritten(this.board, text) });
  }

  /** Load what may not be a board at all. If it cannot be read, this one stays. */
  async propose(given) {
    const rules = given.ruleText ? { rule_text: given.ruleText, rule_name: given.ruleName } : {};
    try {
      const source = await this.#sourceOf({ ...NO_BOARD, ...given }, rules);
      if ((await ask("analysis/recognise", source)).is_stray) throw new Error("That does not look like a board.");
    } catch (error) {
      if (error.name !== "AbortError") this.#refuse(error, given);
      return;
    }
    this.load(given);
  }

  async open(files) {
    const ruleFiles = [];
    for (const file of files.filter(isRuleFile)) {
      const text = await textOf(file);
      if (text === null) throw new Error(`${file.name}: this is not text.`);
      ruleFiles.push({ name: file.name, text });
    }
    const [file, ...others] = files.filter((each) => !isRuleFile(each));
    // The rule files are kept even if the board cannot be read.
    if (ruleFiles.length) this.#change("opening a rule file", (work) => withRuleFiles(work, ruleFiles, !file));
    if (!file) return bringUp("analyse");
    const rules = ruleFiles.length ? { ruleText: ruleFiles.at(-1).text, ruleName: ruleFiles.at(-1).name } : {};
    if (others.length) announce(`Only ${file.name} is opened: Analyse takes one board at a time.`);
    const text = file.size <= LONGEST_TEXT ? await textOf(file) : null;
    // A copy, since the browser cannot read a file again once it has changed on the disk.
    const content = text === null ? { file: new File([await file.arrayBuffer()], file.name) } : { text };
    await this.propose({ ...content, name: file.name, ...rules });
  }

  follow({ board: text, rules = "", name, ...settings }) {
    if (!text && !rules.trim()) return;
    const link = { text, options: optionsFrom((key) => settings[key]), ruleFile: { name, text: rules } };
    const before = this.board;
    this.#change("following a link", (work) => withLink(work, link));
    const own = this.work.value.boardsAside.at(-1);
    if (!own || this.board === before) return;
    announce("Opened from a link. Your board is kept.", "Back to my own", () => this.boardsAside.takeBack(own));
  }

  /** The message that asks for this board to be analysed. */
  request() {
    const { board } = this;
    const { name, text } = this.rules.open;
    const rules = board.usesRules === true ? { rule_text: text, rule_name: nameOnBoard(board, name) } : {};
    return this.#sourceOf(board, rules);
  }

  complain(error) {
    report(this.notice, error);
  }

  /** Edits are written into the text in the order that they were made, and only into the text that they were made on. */
  async edit(squares) {
    const { board } = this;
    this.#overtake();
    this.element.ariaBusy = "true";
    let text;
    try {
      ({ text } = await ask("analysis/edit", { source: await this.request(), squares }));
    } catch (error) {
      if (error.name !== "AbortError") announce(sentence(error.message));
      return this.#refresh();
    }
    if (this.board !== board) return;
    const edited = rewritten(board, text);
    this.work.change("editing squares", (work) => (work.board === board ? { board: edited } : null));
    this.#refresh(TYPING_PAUSE_MS, false);
  }

  #listen() {
    const { text } = this.fields;
    let replacesAll = false;
    text.addEventListener("beforeinput", () => {
      replacesAll = !(text.value.slice(0, text.selectionStart) + text.value.slice(text.selectionEnd)).trim();
    });
    text.addEventListener("input", () => {
      const { file, text: before, options } = this.board;
      const isNew = replacesAll || file || !text.value.trim();
      const board = isNew ? { ...freshAfter(this.board), options: file || before.trim() ? {} : options } : this.board;
      replacesAll = false; // Text of several lines can come as several inputs.
      this.#change("typing", { board: { ...board, text: text.value, isSample: false } }, !isNew);
    });
    byId("reading").addEventListener("input", () => {
      const options = optionsFrom((name) => this.fields[name][OPTIONS[name] === "on" ? "checked" : "value"]);
      this.#change("a setting", { board: { ...this.board, options } }, true);
    });
    text.form.addEventListener("submit", (event) => event.preventDefault());
    const buttons = {
      "open-file": () => byId("picker").click(),
      "start-blank": () => this.#startBlank(),
      "undo-work": () => this.work.undo(),
      "redo-work": () => this.work.redo(),
      "share-board": () => this.#share(),
      "save-board": () => download(this.board.file?.name ?? "board.txt", this.board.file ?? this.board.text),
      "play-board": async () => sections.play.start({ source: await this.request() }),
    };
    for (const [id, action] of Object.entries(buttons))
      byId(id).addEventListener("click", () => action()?.catch((error) => this.#mention(error)));
  }

  #startBlank() {
    const [width, height] = ["width", "height"].map((side) =>
      Math.min(Math.max(Math.round(byId(`blank-${side}`).valueAsNumber) || 1, 1), 100),
    );
    const text = `mines: ${Math.round((width * height) / 8)}\n${`${"#".repeat(width)}\n`.repeat(height)}`;
    this.load({ text, usesRules: this.board.usesRules, what: "starting a blank board" });
  }

  async #share() {
    const { text, file, options, usesRules } = this.board;
    if (file) throw new Error("A link holds only text. Send this as a file.");
    const files = filesOnBoard(this.board, this.rules.all);
    const named = this.inForce?.map((name) => files.get(name)).find(Boolean);
    const rules = usesRules || !text.trim() ? this.rules.open : named;
    const name = rules && nameOnBoard(this.board, rules.name);
    const given = Object.entries(options).filter(([, value]) => value !== null && value !== false);
    const settings = Object.fromEntries(given.map(([name, value]) => [name, String(value)]));
    await copyLink("analyse", { board: text, rules: rules?.text, name, ...settings });
  }

  async #sourceOf(board, rules) {
    const { text, file, name, options } = board;
    const named = [...filesOnBoard(board, this.rules.all)];
    const rule_files = Object.fromEntries(named.map(([used, ruleFile]) => [used, ruleFile.text]));
    return { ...(file ? { data: await encoded(file) } : { text }), name, rules, rule_files, ...options };
  }

  #refuse(error, given) {
    const anyway = ["Open it anyway", () => this.load(given)];
    if (this.element.hidden) return announce(`Nothing was opened. ${error.message}`, ...anyway);
    report(this.notice, error);
    this.notice.append("\nYour board is as it was.\n");
    if (!given.file) offer(this.notice, ...anyway);
    offer(this.notice, "Close", () => notify(this.notice, ""));
  }

  #mention(error) {
    this.complain(error);
    offer(this.notice, "Close", () => notify(this.notice, ""));
  }

  #change(what, patch, runOn = false) {
    this.work.change(what, patch, runOn);
    this.#refresh(runOn ? TYPING_PAUSE_MS : 0);
  }

  #refresh(pause = 0, isOutdated = true) {
    this.#showWork();
    if (isOutdated) this.findings.outdate();
    this.isBehind = this.element.hidden;
    if (this.isBehind) this.#overtake();
    else this.#analyse(pause);
  }

  #showWork() {
    const { text, file, options } = this.board;
    const box = this.fields.text;
    if (box.value !== text) box.value = text;
    box.placeholder = file ? `${file.name}\n\nType to replace it.` : box.dataset.placeholder;
    for (const [name, kind] of Object.entries(OPTIONS)) {
      const [field, value] = [this.fields[name], options[name] ?? ""];
      if (kind === "on") field.checked = Boolean(value);
      else if (kind === "number" && field.value !== "" && Number(field.value) === value) continue;
      else if (field.value !== String(value)) field.value = value;
    }
    const rare = ["density", "dialect", "crop", "trust_flags"].filter((name) => options[name]);
    byId("rare-settings").textContent = rare.length ? `: ${rare.join(", ").replace("_", " ")}` : "";
    for (const way of ["undo", "redo"]) {
      const [button, what] = [byId(`${way}-work`), this.work.next(way)];
      Object.assign(button, { disabled: !what, title: what ? `${button.textContent} ${what}` : "" });
    }
    this.rules.show(this.inForce);
    this.boardsAside.show(this.work.value.boardsAside);
  }

  #overtake() {
    giveUp(this.latest);
    this.latest = new AbortController();
    return this.latest;
  }

  async #analyse(pause) {
    const mine = this.#overtake();
    const isLatest = () => mine === this.latest;
    this.element.ariaBusy = "true";
    await new Promise((resume) => setTimeout(resume, pause));
    if (!isLatest()) return;
    let reply = null;
    try {
      this.rules.check();
      if (this.board.usesRules === IF_POSITION) await this.#settleRules();
      const isEmpty = !this.board.file && !this.board.text.trim();
      reply = isEmpty ? { html: "", notes: [] } : await ask("analysis", await this.request(), mine.signal);
      await this.findings.handsOff;
      if (!isLatest()) return;
      this.#show(reply);
    } catch (error) {
      if (!isLatest()) return;
      this.#fail(error);
    }
    for (const panel of panels) panel.show?.(this.board, reply);
    this.element.ariaBusy = "false";
  }

  async #settleRules() {
    const { board } = this;
    if (!board.file && !board.text.trim()) return;
    const { kind } = await ask("analysis/recognise", await this.request()).catch(() => ({ kind: "position" }));
    const settled = { ...board, usesRules: kind === "position" };
    this.work.set((work) => (work.board === board ? { board: settled } : null));
  }

  #show(reply) {
    const { name } = this.board;
    // A file that is switched on is in force too, and must not be taken for a named one once it is switched off.
    this.inForce = this.board.usesRules ? [] : reply.rule_files;
    this.rules.show(this.inForce);
    notify(this.notice, "");
    byId("how-read").textContent = [name && reply.form && `${name}: ${reply.form}.`, ...reply.notes].join(" ").trim();
    this.fields.symbols.placeholder = reply.symbols || "covered=x flag=!";
    byId("play-board").hidden = !reply.is_playable;
    this.findings.show(reply);
  }

  #fail(error) {
    const wasStopped = error.name === "AbortError";
    this.findings.outdate();
    byId("how-read").textContent = "";
    if (wasStopped) notify(this.notice, "Stopped. ", "warn");
    else this.complain(error);
    if (!error.error) offer(this.notice, "Try again", () => this.#refresh());
  }
}
