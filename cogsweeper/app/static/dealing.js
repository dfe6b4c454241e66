// The New game dialog.
import { notify, report } from "./server.js";

export class Dealing {
  /** `deal` takes the settings and starts a game; what it throws is shown in the dialog. */
  constructor(deal) {
    this.dialog = document.querySelector("#dealing");
    this.form = this.dialog.querySelector("form");
    this.notice = this.form.querySelector("[role=alert]");
    this.form.addEventListener("input", (event) => this.#keepInStep(event.target));
    this.form.elements.cancel.addEventListener("click", () => this.dialog.close());
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      deal(this.settings).catch((error) => report(this.notice, error));
    });
  }

  open() {
    notify(this.notice, "");
    this.dialog.showModal();
  }

  get settings() {
    const fields = this.form.elements;
    return {
      level: `${fields.width.valueAsNumber}x${fields.height.valueAsNumber}/${fields.mines.valueAsNumber}`,
      rules: {
        variants: new FormData(this.form).getAll("variant"),
        rule_text: fields.own_rules.checked ? document.querySelector("#rule-text").value : "",
      },
      first_probe: fields.first_probe.value,
      flood: fields.flood.checked,
      no_guess: fields.no_guess.checked,
      seed: fields.seed.value,
    };
  }

  get wantsQuestionMarks() {
    return this.form.elements.question_marks.checked;
  }

  #keepInStep(changed) {
    const { width, height, mines, level } = this.form.elements;
    if (changed.dataset.size) [width.value, height.value, mines.value] = changed.dataset.size.split(" ");
    if ([width, height, mines].includes(changed)) level.value = "custom";
    const chosen = [...this.form.querySelectorAll("label[title]:has(:checked)")];
    this.form.querySelector("#variants-about").textContent = chosen.map((label) => label.title).join(" ");
  }
}
