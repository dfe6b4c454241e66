// The Analyse section: one board and the user's rule files, and the ways in which other parts open and change them.
import { Analyser } from "./analyser.js";
import { IF_POSITION, NO_BOARD, freshAfter, optionsFrom, rewritten, withLink, withRuleFiles } from "./board_changes.js";
import { BoardsAside, isBlank } from "./boards_aside.js";
import { byId, onClicks } from "./dom.js";
import { ask, encoded, textOf } from "./engine.js";
import { copyOf, isRuleFile } from "./files.js";
import { Findings } from "./findings.js";
import { hasLabel, say } from "./labels.js";
import { copyLink, ruleFilesIn, textsOfRuleFiles } from "./links.js";
import { announce, announceError, download, notify, offer, report, wasStopped } from "./notices.js";
import { copyPicture } from "./picture_copy.js";
import { RuleFiles } from "./rule_files.js";
import { filesOnBoard, nameOnBoard } from "./rule_names.js";
import { bringUp, panels, sections } from "./sections.js";
import { SourceForm } from "./source_form.js";
import { StudyTools } from "./study_tools.js";
import { keep } from "./work.js";

const TYPING_PAUSE_MS = 220;
// A longer text would make the text box slow, so it stays a file.
const LONGEST_TEXT = 200_000;

/** Each step of undo is named by a `what`, whose words are at the key `app.change.WHAT`. */
export default class Analyse {
  /** Whether the work has changed since it was last analysed, as it can while the section is hidden. */
  #isBehind = true;

  constructor(element) {
    this.element = element;
    this.notice = byId("trouble");
    this.form = new SourceForm(this);
    const sample = { ...NO_BOARD, text: this.form.sampleText, isSample: true };
    this.work = keep("analyse", { board: sample, ruleFiles: [], openRules: null, boardsAside: [] });
    const change = this.change.bind(this);
    this.boardsAside = new BoardsAside(byId("boards-aside"), change);
    this.rules = new RuleFiles(this.work, change);
    this.tools = new StudyTools();
    this.findings = new Findings(this);
    this.analyser = new Analyser(this);
    this.work.watch((changed) => {
      if (Object.keys(changed).length) this.refresh();
    });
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
    if (this.#isBehind) this.refresh();
  }

  reword() {
    this.rules.forgetCheck();
    this.refresh();
  }

  press(event) {
    this.view?.press(event);
  }

  /** Change the work as one step of undo, and analyse it. `Work.change` says what the arguments are. */
  change(what, patch, runOn = false) {
    this.work.change(what, patch, runOn);
    this.refresh(runOn ? TYPING_PAUSE_MS : 0);
  }

  /** Show the work as it now is, and dim the findings until it has been analysed. */
  refresh(waitMs = 0) {
    this.findings.outdate();
    this.#showAndAnalyse(waitMs);
  }

  /** Put a new board in place of this one, which Undo brings back. It has `text` or a `file`. */
  load({ ruleText = "", ruleName, what = "opening_a_board", ...given }) {
    this.change(what, (work) => {
      const board = { ...freshAfter(work.board), name: given.file?.name ?? "", ...given };
      if (!ruleText.trim()) return { board };
      return withRuleFiles({ ...work, board }, [{ name: ruleName, text: ruleText }], true);
    });
    this.tools.putBrushDown();
    bringUp("analyse");
  }

  /** Change this board, keeping whatever of it is not given. */
  amend(what, changes) {
    this.change(what, { board: { ...this.board, ...changes } });
  }

  /** Put board text that Python has written in place of this board's text or file. */
  rewrite(what, text) {
    this.change(what, { board: rewritten(this.board, text) });
  }

  /** Load what may not be a board at all. If it cannot be read, this one stays. */
  async propose(given) {
    const rules = given.ruleText ? { rule_text: given.ruleText, rule_name: given.ruleName } : {};
    try {
      const source = await this.#sourceOf({ ...NO_BOARD, ...given }, rules);
      const recognised = await ask("analysis/recognise", source);
      if (recognised.is_stray) throw new Error(say("app.analyse.not_a_board"));
    } catch (error) {
      if (!wasStopped(error)) this.#refuse(error, given);
      return;
    }
    this.load(given);
  }

  /** Add the rule files among these, and resolve to the last as `{ name, text }`. `areAlone` is for this board. */
  async addRuleFiles(files, areAlone) {
    const ruleFiles = await textsOf(files.filter(isRuleFile));
    const usesRules = areAlone && IF_POSITION;
    if (ruleFiles.length) this.change("opening_a_rule_file", (work) => withRuleFiles(work, ruleFiles, usesRules));
    return ruleFiles.at(-1);
  }

  /** Add the rule files among these, and open the first of the others under the last rule file. */
  async open(files) {
    const [file, ...others] = files.filter((each) => !isRuleFile(each));
    // The rule files are kept even if the board cannot be read.
    const ruleFile = await this.addRuleFiles(files, !file);
    if (!file) {
      this.tools.set({ rules: true });
      bringUp("analyse");
      return;
    }
    if (others.length) announce(say("app.analyse.only_one", { file: file.name }));
    const rules = ruleFile ? { ruleText: ruleFile.text, ruleName: ruleFile.name } : {};
    const text = file.size <= LONGEST_TEXT ? await textOf(file) : null;
    const content = text === null ? { file: await copyOf(file) } : { text };
    await this.propose({ ...content, name: file.name, ...rules });
  }

  follow(texts) {
    const link = { text: texts.board, options: optionsFrom((key) => texts[key]), ruleFiles: ruleFilesIn(texts) };
    if (!link.text && !link.ruleFiles.length) return;
    if (!link.text) this.tools.set({ rules: true });
    this.tools.putBrushDown();
    const before = this.board;
    this.change("following_a_link", (work) => withLink(work, link));
    const own = this.work.value.boardsAside.at(-1);
    if (!own || this.board === before) return;
    announce(say("app.analyse.from_link"), say("app.analyse.from_link.back"), () => this.boardsAside.takeBack(own));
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
    this.analyser.cancel();
    this.element.ariaBusy = "true";
    let reply;
    try {
      reply = await ask("analysis/edit", { source: await this.request(), squares });
    } catch (error) {
      announceError(error);
      this.refresh();
      return;
    }
    if (this.board !== board) return;
    const edited = rewritten(board, reply.text);
    this.work.change("editing_squares", (work) => (work.board === board ? { board: edited } : null));
    // The findings are not dimmed, since they show the edit already and must take the next one.
    this.#showAndAnalyse(TYPING_PAUSE_MS);
  }

  #listen() {
    const actions = {
      "open-file": () => byId("picker").click(),
      "start-blank": () => this.#startBlank(),
      "undo-work": () => this.work.undo(),
      "redo-work": () => this.work.redo(),
      "share-board": () => copyLink("analyse", this.#textsOfLink()),
      "save-board": () => this.#save(),
      "copy-picture": () => copyPicture(this),
      "play-board": async () => sections.play.start({ source: await this.request() }),
    };
    onClicks(actions, (error) => {
      this.complain(error);
      this.#offerClose();
    });
  }

  #startBlank() {
    this.load({ text: this.form.blankText, usesRules: this.board.usesRules, what: "starting_a_blank_board" });
  }

  #save() {
    const { file, text } = this.board;
    if (file) download(file.name, file);
    else download("board.txt", text);
  }

  async #textsOfLink() {
    const { text, file, options } = this.board;
    if (file) throw new Error(say("app.link.only_text"));
    const link = { board: text, ...textsOfRuleFiles(await this.#ruleFilesToShare()) };
    for (const [name, value] of Object.entries(options)) {
      if (value !== null && value !== false) link[name] = String(value);
    }
    return link;
  }

  /** The open rule file if it applies or there is no board, and all that the board names, by the names that it uses. */
  async #ruleFilesToShare() {
    const { board } = this;
    const files = filesOnBoard(board, this.rules.all);
    const { names } = files.size ? await ask("analysis/rule-files", await this.request()) : { names: [] };
    if (board.usesRules || isBlank(board)) names.unshift(nameOnBoard(board, this.rules.open.name));
    return [...new Set(names)].filter((name) => files.has(name)).map((name) => ({ name, text: files.get(name).text }));
  }

  /** A board as Python's `BoardSource`. */
  async #sourceOf(board, rules) {
    const { text, file, name, options } = board;
    const ruleTexts = [...filesOnBoard(board, this.rules.all)].map(([used, ruleFile]) => [used, ruleFile.text]);
    const content = file ? { data: await encoded(file) } : { text };
    return { ...content, name, rules, rule_files: Object.fromEntries(ruleTexts), ...options };
  }

  #refuse(error, given) {
    const label = say("app.analyse.open_anyway");
    const openAnyway = () => {
      this.load(given);
      this.tools.set({ text: true });
    };
    if (this.element.hidden) {
      announce(say("app.analyse.not_opened", { cause: error.message }), label, openAnyway);
      return;
    }
    this.complain(error);
    this.notice.append(`\n${say("app.analyse.unchanged")}\n`);
    if (!given.file) offer(this.notice, label, openAnyway);
    this.#offerClose();
  }

  #offerClose() {
    offer(this.notice, say("app.close"), () => notify(this.notice, ""));
  }

  #showAndAnalyse(waitMs) {
    this.#showWork();
    for (const panel of panels) panel.followBoard?.(this.board);
    this.#isBehind = this.element.hidden;
    if (this.#isBehind) this.analyser.cancel();
    else this.analyser.run(waitMs);
  }

  #showWork() {
    this.form.show(this.board);
    this.tools.markInUse(this.board);
    byId("invitation").hidden = !this.board.isSample && !isBlank(this.board);
    for (const way of ["undo", "redo"]) this.#showHistoryButton(way);
    this.rules.show(this.analyser.namedRuleFiles);
    this.boardsAside.show(this.work.value.boardsAside);
  }

  #showHistoryButton(way) {
    const button = byId(`${way}-work`);
    const what = this.work.next(way);
    const key = `app.change.${what}`;
    button.disabled = !what;
    button.title = hasLabel(key) ? say(`app.analyse.${way}`, { change: say(key) }) : "";
  }
}

/** Each file as `{ name, text }`. Throws if one holds no text. */
async function textsOf(files) {
  const texts = [];
  for (const file of files) {
    const text = await textOf(file);
    if (text === null) throw new Error(say("app.file.not_text", { file: file.name }));
    texts.push({ name: file.name, text });
  }
  return texts;
}
