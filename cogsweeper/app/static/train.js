// The Train section: drills, and the progress that this browser keeps.
import { ClaimPicker } from "./claim_picker.js";
import { Coach } from "./coach.js";
import { byId, onClicks } from "./dom.js";
import { DrillRules } from "./drill_rules.js";
import { ask } from "./engine.js";
import { languageCode, say } from "./labels.js";
import { announce, announceError, download, notify, report } from "./notices.js";
import { bringUp, sections } from "./sections.js";
import { View, isShortcut } from "./view.js";
import { keep } from "./work.js";

const EXPORT_NAME = "cogsweeper-training.json";
const DRILLS_REMEMBERED = 50;
const BUTTON_KEYS = { h: "drill-hint", n: "drill-next" };

function isProgressFile(files) {
  return files.length === 1 && /training.*\.json$/i.test(files[0].name);
}

export default class Train {
  /** The keys of the drills that have been asked, the latest last. */
  #recent = [];
  /**
   * The drill on the screen, or null: its `question`, the `sitting` that it was asked in, its `language`, how many
   * `hints` were taken, the `picker` of its reason, and once it is answered, the `attempt` that did so.
   */
  #drill = null;
  #isBusy = false;

  constructor(element) {
    this.element = element;
    this.stage = byId("drill");
    this.notice = byId("drill-trouble");
    this.topic = byId("drill-topic");
    // Not `work`, since Undo must not take back an answer. `hinted` has a key and a count of hints for open drills.
    this.kept = keep("train", {
      progress: null,
      topic: "",
      view: "drills",
      reasons: false,
      seed: null,
      hinted: [],
      recent: [],
      doneUnderRules: 0,
    });
    if (!this.kept.value.seed) this.kept.set({ seed: String(Math.random()) });
    // These are the drills before one that was left open, so that one is asked again.
    this.#recent = [...this.kept.value.recent];
    this.topic.value = this.kept.value.topic;
    this.reasons = byId("drill-reasons");
    this.reasons.checked = this.kept.value.reasons;
    this.rules = new DrillRules(this.kept, () => this.#startOn(""));
    this.coach = new Coach(this);
    this.#listen();
    this.kept.watch((changed) => this.#follow(changed));
  }

  /** What every request about drills carries. */
  get sitting() {
    const { progress, seed } = this.kept.value;
    return { progress, seed, topic: this.topic.value || null, recent: this.#recent.slice(-DRILLS_REMEMBERED) };
  }

  get #isOpen() {
    return Boolean(this.#drill) && !this.#drill.attempt;
  }

  /** Changes whenever the user chooses something else to drill. */
  get #subject() {
    return JSON.stringify([this.topic.value, this.rules.names]);
  }

  enter() {
    const { view } = this.kept.value;
    this.element.querySelector(`[name="train-view"][value="${view}"]`).checked = true;
    for (const id of ["drills", "drill-tools"]) byId(id).hidden = view !== "drills";
    for (const id of ["coach", "coach-tools"]) byId(id).hidden = view !== "games";
    this.rules.show();
    if (view === "games") this.coach.enter();
    else if (!this.#drill) this.#next();
    else if (this.#drill.language !== languageCode()) this.#askAgain();
  }

  reword() {
    this.coach.reword();
    if (!this.element.hidden) this.enter();
  }

  showView(view) {
    this.kept.set({ view });
    bringUp("train");
    this.enter();
  }

  takes(files) {
    return isProgressFile(files) || this.coach.takes(files);
  }

  open(files) {
    return isProgressFile(files) ? this.#import(files[0]) : this.coach.open(files);
  }

  press(event) {
    if (this.kept.value.view !== "drills") return;
    const buttonId = isShortcut(event) && BUTTON_KEYS[event.key.toLowerCase()];
    if (buttonId) byId(buttonId).click();
    else this.view?.press(event);
  }

  /** Start on a topic of the classic game, as the report and the standings name them. */
  drillOn(topic) {
    this.rules.makeClassic();
    this.#startOn(topic);
  }

  /** Start on a topic, under the chosen rules. One that the menu does not have gives the course. */
  #startOn(topic) {
    this.topic.value = topic;
    if (this.topic.selectedIndex < 0) this.topic.value = "";
    this.kept.set({ topic: this.topic.value });
    this.#drill = null;
    this.showView("drills");
  }

  /**
   * Make a request that changes the progress, and store what comes back. If the progress has changed meanwhile, as in
   * another tab, the request is made again on the newer one.
   */
  async changeProgress(name, message) {
    for (;;) {
      const { sitting } = this;
      const reply = await ask(name, { ...sitting, ...message });
      const edit = ({ progress }) => (progress === sitting.progress ? { progress: reply.progress } : null);
      if (await this.kept.set(edit)) {
        byId("standings").innerHTML = reply.standings;
        return reply;
      }
    }
  }

  /** An import or another tab has changed the work. */
  #follow(changed) {
    if ("topic" in changed && !this.#drill) this.topic.value = this.kept.value.topic;
    if ("rules" in changed) this.rules.show();
    if ("reasons" in changed) this.reasons.checked = this.kept.value.reasons;
    if ("progress" in changed && this.#drill) this.#showStandings().catch((error) => report(this.notice, error));
  }

  async #showStandings() {
    const { standings } = await ask("train/standing", this.sitting);
    byId("standings").innerHTML = standings;
  }

  #listen() {
    const complain = (error) => report(this.notice, error);
    const actions = {
      "drill-hint": () => this.#look(1),
      "drill-show": () => this.#answer(null),
      "drill-next": () => this.#next(),
      "train-export": () => download(EXPORT_NAME, this.kept.value.progress),
      "train-import": () => byId("train-file").click(),
    };
    onClicks(actions, complain);
    byId("train-file").addEventListener("change", async ({ target }) => {
      if (target.files.length) await this.#import(target.files[0]).catch(complain);
      target.value = "";
    });
    this.topic.addEventListener("change", () => {
      const topic = this.topic.value;
      if (topic === this.topic.dataset.own) this.drillOn(topic);
      else this.#startOn(topic);
    });
    this.reasons.addEventListener("change", () => {
      this.kept.set({ reasons: this.reasons.checked });
      if (this.#isOpen) this.#look(0);
    });
    byId("standings").addEventListener("click", ({ target }) => {
      const topic = target.closest("[data-topic]")?.dataset.topic;
      if (topic) this.drillOn(topic);
    });
    for (const radio of this.element.querySelectorAll('[name="train-view"]')) {
      radio.addEventListener("change", () => this.showView(radio.value));
    }
    document.addEventListener("cw-try-again", (event) => {
      event.preventDefault();
      sections.play.start(event.detail).catch(announceError);
    });
  }

  /** Run a step that resolves to the drill's HTML, and draw that. One at a time, so a double click cannot answer twice. */
  async #run(step) {
    if (this.#isBusy) return;
    this.#setBusy(true);
    const subject = this.#subject;
    const language = languageCode();
    try {
      this.#draw(await step());
      notify(this.notice, "");
    } catch (error) {
      report(this.notice, error);
      // The last drill is no longer open, and may be under other rules than the menu now says.
      if (!this.#drill) this.stage.replaceChildren();
    }
    this.#setBusy(false);
    this.#enableButtons();
    if (subject !== this.#subject) this.#next();
    else if (language !== languageCode()) this.reword();
  }

  #setBusy(isBusy) {
    this.#isBusy = isBusy;
    this.element.ariaBusy = String(isBusy);
    if (!isBusy) this.stage.inert = false;
  }

  #enableButtons() {
    const hasHintLeft = this.#isOpen && this.#drill.hints < this.#drill.question.hints.length;
    byId("drill-hint").disabled = !hasHintLeft;
    byId("drill-show").disabled = !this.#isOpen;
    byId("drill-next").classList.toggle("cw-primary", !this.#isOpen);
  }

  #next() {
    return this.#run(async () => {
      this.stage.inert = true;
      if (this.#isOpen && this.#drill.sitting.rules) this.rules.countDrill();
      this.#drill = null;
      const sitting = { ...this.sitting, ...this.rules.request };
      const language = languageCode();
      const reply = await ask("train/next", sitting);
      const hints = this.#hintsTakenOn(reply.question);
      this.#drill = { question: reply.question, sitting, language, hints, attempt: null };
      this.kept.set({ recent: sitting.recent });
      this.#recent.push(reply.question.key);
      byId("standings").innerHTML = reply.standings;
      this.kept.set(({ progress }) => (progress ? null : { progress: reply.progress }));
      const { html } = hints ? await ask("train/look", { question: reply.question, hints }) : reply;
      return html;
    });
  }

  /** How many hints were taken on a drill since it was last answered, in any tab and before any reload. */
  #hintsTakenOn({ key }) {
    return new Map(this.kept.value.hinted).get(key) ?? 0;
  }

  #storeHints({ key }, count) {
    this.kept.set(({ hinted }) => {
      const others = hinted.filter(([otherKey]) => otherKey !== key).slice(-DRILLS_REMEMBERED);
      return { hinted: count ? [...others, [key, count]] : others };
    });
  }

  /** Draw the open drill again, with so many more hints. */
  #look(moreHints) {
    const drill = this.#drill;
    return this.#run(async () => {
      const { html } = await ask("train/look", { question: drill.question, hints: drill.hints + moreHints });
      drill.hints += moreHints;
      this.#storeHints(drill.question, drill.hints);
      return html;
    });
  }

  /** With null for the square, give up. A reason is `because`, and null if none was asked for. */
  #answer(square, because = null) {
    const drill = this.#drill;
    return this.#run(async () => {
      const attempt = { hints: Math.max(drill.hints, this.#hintsTakenOn(drill.question)), square, because };
      const { html } = await this.changeProgress("train/attempt", { question: drill.question, ...attempt });
      drill.attempt = attempt;
      if (drill.sitting.rules) this.rules.countDrill();
      this.#storeHints(drill.question, 0);
      this.kept.set({ recent: [] });
      return html;
    });
  }

  /** Fetch the drill as it stands in the page's new language. No progress comes of it, since none is stored. */
  #askAgain() {
    const drill = this.#drill;
    return this.#run(async () => {
      const language = languageCode();
      const again = await ask("train/next", drill.sitting);
      // If a stored drill has fallen due since, that one is asked instead, and this one keeps its words.
      if (again.question.key === drill.question.key) drill.question = again.question;
      const { question, sitting, hints, attempt } = drill;
      const { html } = attempt
        ? await ask("train/attempt", { ...sitting, question, ...attempt })
        : await ask("train/look", { question, hints });
      await this.#showStandings();
      drill.language = language;
      return html;
    });
  }

  #draw(html) {
    const focused = this.stage.querySelector("[data-square]:focus")?.dataset.square;
    this.stage.innerHTML = html;
    this.stage.toggleAttribute("data-open", this.#isOpen);
    const view = new View(this.stage.firstElementChild);
    this.view = view;
    if (focused) view.board.focus(focused);
    if (!this.#isOpen) {
      if (this.#drill.attempt.because) this.#drill.picker.markOn(view.board);
      // On a phone the verdict lies under the board.
      this.stage.querySelector(".cw-panel > *").scrollIntoView({ block: "nearest" });
      return;
    }
    view.onPick = (name) => {
      if (view.board.cell(name) === "#") this.#answer(name);
    };
    if (this.reasons.checked && this.#drill.question.drill.goal !== "guess") this.#askForReason(view);
    if (!this.#drill.hints) return;
    view.proof.read(view.proof.sentences.at(-1));
    // On a phone the hints lie under the board.
    view.proof.current.scrollIntoView({ block: "nearest" });
  }

  /** Let the player point to the numbers that prove their move, before they answer. */
  #askForReason(view) {
    const drill = this.#drill;
    const { goal, mines } = drill.question.drill;
    const onCheck = () => this.#answer(drill.picker.square, drill.picker.because);
    drill.picker ??= new ClaimPicker({ kind: goal, hasTotal: mines !== null, onCheck });
    drill.picker.attach(view);
  }

  async #import(file) {
    await this.changeProgress("train/import", { text: await file.text(), name: file.name });
    announce(say("app.train.imported", { file: file.name }));
    this.showView("drills");
  }
}
