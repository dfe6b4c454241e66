// The New game dialog.
import { EarlierGames } from "./earlier_games.js";
import { bindForm } from "./forms.js";
import { plural } from "./labels.js";
import { notify, offer, report } from "./notices.js";
import { aboutChoices, levelAndRules } from "./rule_fields.js";

export class Dealing {
  constructor(play) {
    this.play = play;
    this.dialog = document.querySelector("#dealing");
    this.form = this.dialog.querySelector("form");
    this.notice = this.form.querySelector("[role=alert]");
    this.earlierGames = new EarlierGames(this.form.querySelector("#earlier-games"), (id) =>
      play.bringBack(id).catch((error) => report(this.notice, error)),
    );
    this.form.addEventListener("input", (event) => this.#keepInStep(event.target));
    this.keepSettings = bindForm(this.form, play.work, "settings");
    this.form.elements.cancel.addEventListener("click", () => this.dialog.close());
    this.dialog.addEventListener("close", () => this.dealing?.abort());
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#deal();
    });
  }

  open() {
    this.#keepInStep(this.form);
    this.earlierGames.open();
    this.dialog.showModal();
  }

  get wantsQuestionMarks() {
    return this.form.elements.question_marks.checked;
  }

  get #settings() {
    const fields = this.form.elements;
    return {
      ...levelAndRules(this.form),
      first_probe: fields.first_probe.value,
      flood: fields.flood.checked,
      no_guess: fields.no_guess.checked,
      seed: fields.seed.value,
    };
  }

  async #deal() {
    this.dealing?.abort();
    this.dealing = new AbortController();
    const { signal } = this.dealing;
    notify(this.notice, "");
    this.form.ariaBusy = "true";
    try {
      await this.play.deal(this.#settings, signal);
    } catch (error) {
      report(this.notice, error);
      if (Number.isInteger(error.total))
        offer(this.notice, plural("app.deal.with_total", error.total), () => this.#dealWith(error.total));
    }
    if (signal === this.dealing.signal) this.form.ariaBusy = "false";
  }

  #dealWith(total) {
    this.form.elements.mines.value = total;
    this.#keepInStep(this.form.elements.mines);
    this.keepSettings();
    this.#deal();
  }

  /** Make the other fields agree with the one that has changed, and say what is chosen. */
  #keepInStep(changed) {
    const { width, height, mines, level } = this.form.elements;
    if (changed.dataset.size) [width.value, height.value, mines.value] = changed.dataset.size.split(" ");
    if ([width, height, mines].includes(changed)) level.value = "custom";
    this.form.querySelector("#variants-about").textContent = aboutChoices(this.form);
    notify(this.notice, "");
  }
}
