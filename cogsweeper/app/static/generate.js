// The Make section: puzzles with one solution, to play, study, save or print.
import { levelAndRules } from "./dealing.js";
import { ask } from "./engine.js";
import { bindForm } from "./forms.js";
import { copyLink } from "./links.js";
import { announce, download, notify, offer, report, sentence } from "./notices.js";
import { sections } from "./sections.js";
import { keep } from "./work.js";

export default class Generate {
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
    onClicks(element.querySelector("[data-keeping]"), {
      sheet: () => download(`${this.#name}.html`, this.work.value.made.sheet),
      text: () => download(`${this.#name}.txt`, this.#puzzles.map((puzzle) => puzzle.text).join("\n")),
      undo: () => this.work.undo(),
    });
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
    this.making?.abort();
    const { signal } = (this.making = new AbortController());
    notify(this.notice, "");
    try {
      const { trouble, ...made } = await ask("puzzles/make", this.#order, signal);
      if (this.work.value.made) this.work.change("making puzzles", { made });
      else this.work.set({ made });
      notify(this.notice, sentence(trouble));
      this.#show();
      this.element.querySelector("article").scrollIntoView({ block: "nearest" });
    } catch (error) {
      report(this.notice, error);
      if (Number.isInteger(error.total))
        offer(this.notice, `Use ${error.total} mines`, () => this.#makeWith(error.total));
    }
  }

  #makeWith(total) {
    this.form.elements.mines.value = total;
    this.keepSettings();
    this.#make();
  }

  #describe() {
    const chosen = [...this.form.querySelectorAll("label[title]:has(:checked)")];
    this.form.querySelector("[data-about]").textContent = chosen.map((label) => label.title).join(" ");
  }

  #show() {
    const find = (selector) => this.element.querySelector(selector);
    find("[data-empty]").hidden = this.#puzzles.length > 0;
    find("[data-keeping]").hidden = !this.#puzzles.length;
    find("[name=undo]").hidden = !this.work.next("undo");
    find("[data-puzzles]").replaceChildren(...this.#puzzles.map((puzzle) => this.#card(puzzle)));
  }

  #card({ about, task, board, solved, steps, text, layout, name }) {
    const card = this.element.querySelector("template").content.firstElementChild.cloneNode(true);
    card.querySelector("h2").textContent = about;
    card.querySelector("[data-task]").textContent = task;
    card.querySelector("[data-board]").innerHTML = board;
    card.querySelector("[data-solved]").innerHTML = solved;
    const items = steps.map((step) => Object.assign(document.createElement("li"), { textContent: step }));
    card.querySelector("ol").append(...items);
    onClicks(card, {
      play: () => sections.play.start({ text: layout }).catch((error) => announce(sentence(error.message))),
      analyse: () => sections.analyse.load({ text, name: `${name}.txt`, what: "opening a puzzle" }),
      link: () => copyLink("play", { board: layout }),
    });
    return card;
  }
}

function onClicks(parent, actions) {
  for (const [name, action] of Object.entries(actions))
    parent.querySelector(`button[name=${name}]`).addEventListener("click", action);
}
