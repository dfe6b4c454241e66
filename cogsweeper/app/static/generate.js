// The Make section: puzzles with one solution, to play, study, save or print.
import { created } from "./dom.js";
import { ask } from "./engine.js";
import { bindForm } from "./forms.js";
import { languageCode, plural } from "./labels.js";
import { copyLink } from "./links.js";
import { announceError, download, notify, offer, report, sentence } from "./notices.js";
import { aboutChoices, levelAndRules } from "./rule_fields.js";
import { sections } from "./sections.js";
import { keep } from "./work.js";

export default class Generate {
  #making = null;
  #translating = null;

  constructor(element) {
    this.element = element;
    this.form = element.querySelector("form");
    this.notice = this.form.querySelector("[role=alert]");
    this.work = keep("generate", { made: null });
    this.keepSettings = bindForm(this.form, this.work, "settings");
    this.work.watch(() => this.#show());
    this.form.addEventListener("input", () => this.#describe());
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#make();
    });
    onNamedButtons(element.querySelector("[data-keeping]"), {
      sheet: () => download(`${this.#name}.html`, this.work.value.made.sheet),
      text: () => download(`${this.#name}.txt`, this.#puzzles.map((puzzle) => puzzle.text).join("\n")),
      undo: () => this.work.undo(),
    });
    this.#describe();
    this.#show();
  }

  enter() {
    this.#describe();
    this.#translate();
  }

  reword() {
    this.#describe();
    this.#show();
  }

  get #puzzles() {
    return this.work.value.made?.puzzles ?? [];
  }

  get #name() {
    return this.#puzzles[0].name;
  }

  get #order() {
    const fields = this.form.elements;
    return {
      ...levelAndRules(this.form),
      difficulty: fields.difficulty.value || null,
      kind: fields.kind.value,
      seed: fields.seed.value ? fields.seed.valueAsNumber : null,
      count: fields.count.valueAsNumber,
    };
  }

  async #make() {
    this.#making?.abort();
    this.#making = new AbortController();
    const { signal } = this.#making;
    notify(this.notice, "");
    try {
      const { trouble, ...made } = await ask("puzzles/make", this.#order, signal);
      if (this.work.value.made) this.work.change("making_puzzles", { made });
      else this.work.set({ made });
      notify(this.notice, sentence(trouble));
      this.#show();
      this.element.querySelector("article").scrollIntoView({ block: "nearest" });
    } catch (error) {
      report(this.notice, error);
      if (Number.isInteger(error.total))
        offer(this.notice, plural("app.make.with_total", error.total), () => this.#makeWith(error.total));
    }
  }

  #makeWith(total) {
    this.form.elements.mines.value = total;
    this.keepSettings();
    this.#make();
  }

  #describe() {
    this.form.querySelector("[data-about]").textContent = aboutChoices(this.form);
  }

  #show() {
    const find = (selector) => this.element.querySelector(selector);
    find("[data-empty]").hidden = this.#puzzles.length > 0;
    find("[data-keeping]").hidden = !this.#puzzles.length;
    find("[name=undo]").hidden = !this.work.next("undo");
    find("[data-puzzles]").replaceChildren(...this.#puzzles.map((puzzle) => this.#card(puzzle)));
    if (!this.element.hidden) this.#translate();
  }

  /** Make the same puzzles again, if they are in another language. Those of the first release have no `order`. */
  async #translate() {
    this.#translating?.abort();
    const before = this.work.value.made;
    if (!before?.order || before.language === languageCode()) return;
    this.#translating = new AbortController();
    try {
      const { trouble, ...made } = await ask("puzzles/make", before.order, this.#translating.signal);
      // A later release may make other puzzles from the same seed, and those must not take the place of these.
      if (trouble || !areSamePuzzles(made, before)) return;
      await this.work.set((work) => (work.made === before ? { made } : null));
      this.#show();
    } catch (error) {
      report(this.notice, error);
    }
  }

  #card({ about, task, board, solved, steps, text, layout, name }) {
    const card = this.element.querySelector("template").content.firstElementChild.cloneNode(true);
    card.querySelector("h2").textContent = about;
    card.querySelector("[data-task]").textContent = task;
    card.querySelector("[data-board]").innerHTML = board;
    card.querySelector("[data-solved]").innerHTML = solved;
    const items = steps.map((step) => created("li", { textContent: step }));
    card.querySelector("ol").append(...items);
    onNamedButtons(card, {
      play: () => sections.play.start({ text: layout }).catch(announceError),
      analyse: () => sections.analyse.load({ text, name: `${name}.txt`, what: "opening_a_puzzle" }),
      link: () => copyLink("play", { board: layout }).catch(announceError),
    });
    return card;
  }
}

/** Whether two lots hold the same puzzles, in whatever languages. */
export function areSamePuzzles(one, other) {
  const layoutsOf = (made) => made.puzzles.map((puzzle) => puzzle.layout).join();
  return layoutsOf(one) === layoutsOf(other);
}

function onNamedButtons(parent, actions) {
  for (const [name, action] of Object.entries(actions))
    parent.querySelector(`button[name=${name}]`).addEventListener("click", action);
}
