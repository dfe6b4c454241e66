// The Train section: drills, and the progress that this browser keeps.
import { Coach } from "./coach.js";
import { ask } from "./engine.js";
import { announce, download, notify, report, sentence } from "./notices.js";
import { bringUp, sections } from "./sections.js";
import { View, isShortcut } from "./view.js";
import { keep } from "./work.js";

const EXPORTED = "cogsweeper-training.json";
const REMEMBERED = 50;
const byId = (id) => document.getElementById(id);
const isProgress = (file) => /training.*\.json$/i.test(file.name);

export default class Train {
  #recent = [];
  #question = null;
  #hints = 0;
  #isOpen = false;
  #isBusy = false;

  constructor(element) {
    this.element = element;
    this.drill = byId("drill");
    this.notice = byId("drill-trouble");
    this.topic = byId("drill-topic");
    // Not `work`, since Undo must not take back an answer.
    this.kept = keep("train", { progress: null, topic: "", view: "drills", seed: null });
    if (!this.kept.value.seed) this.kept.set({ seed: String(Math.random()) });
    this.topic.value = this.kept.value.topic;
    this.coach = new Coach(this);
    this.#listen();
    this.kept.watch((changed) => this.#follow(changed));
  }

  /** What every request about drills carries. */
  get sitting() {
    const { progress, seed } = this.kept.value;
    return { progress, seed, topic: this.topic.value || null, recent: this.#recent.slice(-REMEMBERED) };
  }

  enter() {
    const { view } = this.kept.value;
    this.element.querySelector(`[name="train-view"][value="${view}"]`).checked = true;
    for (const id of ["drills", "drill-tools"]) byId(id).hidden = view !== "drills";
    for (const id of ["coach", "coach-tools"]) byId(id).hidden = view !== "games";
    if (view === "games") this.coach.enter();
    else if (!this.#question) this.#next();
  }

  showView(view) {
    this.kept.set({ view });
    bringUp("train");
    this.enter();
  }

  takes(files) {
    return (files.length === 1 && isProgress(files[0])) || this.coach.takes(files);
  }

  open(files) {
    return files.length === 1 && isProgress(files[0]) ? this.#import(files[0]) : this.coach.open(files);
  }

  press(event) {
    if (this.kept.value.view !== "drills") return;
    const button = isShortcut(event) && { h: "drill-hint", n: "drill-next" }[event.key.toLowerCase()];
    if (button) byId(button).click();
    else this.view?.press(event);
  }

  drillOn(topic) {
    this.topic.value = topic;
    if (this.topic.selectedIndex < 0) this.topic.value = "";
    this.kept.set({ topic: this.topic.value });
    this.#question = null;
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
  async #follow(changed) {
    if ("topic" in changed && !this.#question) this.topic.value = this.kept.value.topic;
    if (!("progress" in changed) || !this.#question) return;
    try {
      byId("standings").innerHTML = (await ask("train/standing", this.sitting)).standings;
    } catch (error) {
      report(this.notice, error);
    }
  }

  #listen() {
    const buttons = {
      "drill-hint": () => this.#hint(),
      "drill-show": () => this.#answer(null),
      "drill-next": () => this.#next(),
      "train-export": () => download(EXPORTED, this.kept.value.progress),
      "train-import": () => byId("train-file").click(),
    };
    for (const [id, action] of Object.entries(buttons)) byId(id).addEventListener("click", action);
    byId("train-file").addEventListener("change", async ({ target }) => {
      if (target.files.length) await this.#import(target.files[0]).catch((error) => report(this.notice, error));
      target.value = "";
    });
    this.topic.addEventListener("change", () => this.drillOn(this.topic.value));
    byId("standings").addEventListener("click", ({ target }) => {
      const topic = target.closest("[data-topic]")?.dataset.topic;
      if (topic) this.drillOn(topic);
    });
    for (const radio of this.element.querySelectorAll('[name="train-view"]'))
      radio.addEventListener("change", () => this.showView(radio.value));
    document.addEventListener("cw-try-again", (event) => {
      event.preventDefault();
      sections.play.start(event.detail).catch((error) => announce(sentence(error.message)));
    });
  }

  /** One request at a time, so that a double click cannot answer twice. */
  async #attempt(request, take) {
    if (this.#isBusy) return;
    this.#isBusy = true;
    this.element.ariaBusy = "true";
    const topic = this.topic.value;
    try {
      const reply = await request();
      take(reply);
      this.#draw(reply.html);
      notify(this.notice, "");
    } catch (error) {
      report(this.notice, error);
    }
    this.#isBusy = this.drill.inert = false;
    this.element.ariaBusy = "false";
    byId("drill-hint").disabled = !this.#isOpen || this.#hints >= this.#question?.hints.length;
    byId("drill-show").disabled = !this.#isOpen;
    byId("drill-next").classList.toggle("cw-primary", !this.#isOpen);
    if (topic !== this.topic.value) this.#next();
  }

  #next() {
    const request = () => {
      this.drill.inert = true;
      return ask("train/next", this.sitting);
    };
    return this.#attempt(request, (reply) => {
      this.#question = reply.question;
      this.#hints = 0;
      this.#isOpen = true;
      this.#recent.push(reply.question.key);
      byId("standings").innerHTML = reply.standings;
      this.kept.set(({ progress }) => (progress ? null : { progress: reply.progress }));
    });
  }

  #hint() {
    const request = () => ask("train/look", { question: this.#question, hints: this.#hints + 1 });
    return this.#attempt(request, () => (this.#hints += 1));
  }

  #answer(square) {
    const request = () => this.changeProgress("train/attempt", { question: this.#question, hints: this.#hints, square });
    return this.#attempt(request, () => (this.#isOpen = false));
  }

  #draw(html) {
    const focused = this.drill.querySelector("[data-square]:focus")?.dataset.square;
    this.drill.innerHTML = html;
    this.drill.toggleAttribute("data-open", this.#isOpen);
    const view = (this.view = new View(this.drill.firstElementChild));
    if (focused) view.board.focus(focused);
    if (!this.#isOpen) return;
    view.onPick = (name) => view.board.cell(name) === "#" && this.#answer(name);
    if (this.#hints) view.proof.read(view.proof.sentences.at(-1));
  }

  async #import(file) {
    await this.changeProgress("train/import", { text: await file.text(), name: file.name });
    announce(`${file.name} is added to your progress.`);
    this.showView("drills");
  }
}
