// The rules that Train's drills are under. Any but the classic ones give new drills, which are not recorded.
import { byId } from "./dom.js";
import { bindForm } from "./forms.js";
import { say } from "./labels.js";
import { aboutChoices, rulesIn } from "./rule_fields.js";
import { sections } from "./sections.js";

export class DrillRules {
  /** `kept` is Train's stored work. `onChange` runs when the user has ticked or unticked something. */
  constructor(kept, onChange) {
    this.element = byId("drill-rules");
    this.form = this.element.querySelector("form");
    this.kept = kept;
    this.storeFields = bindForm(this.form, kept, "rules");
    this.form.addEventListener("input", onChange);
  }

  /** The names of the chosen variants, and of the user's own file if that is chosen. */
  get names() {
    const variants = new FormData(this.form).getAll("variant");
    return this.form.elements.own_rules.checked ? [...variants, sections.analyse.rules.open.name] : variants;
  }

  get areClassic() {
    return this.names.length === 0;
  }

  /** What the rules add to a request for the next drill. Throws if they cannot be used. */
  get request() {
    if (this.areClassic) return {};
    return { rules: rulesIn(this.form), recent: [], earlier_drills: this.kept.value.doneUnderRules };
  }

  /** Count a drill that was answered or passed over. The count picks the next one, so a reload keeps an open one. */
  countDrill() {
    this.kept.set(({ doneUnderRules }) => ({ doneUnderRules: doneUnderRules + 1 }));
  }

  makeClassic() {
    this.form.reset();
    this.storeFields();
  }

  show() {
    const rules = this.areClassic ? say("app.train.rules.classic") : this.names.join(say("list.comma"));
    this.element.querySelector("summary").textContent = say("app.train.rules", { rules });
    this.form.querySelector("[data-about]").textContent = aboutChoices(this.form);
    // The course is classic, so under other rules the same choice of topic means something else.
    byId("drill-topic").options[0].textContent = say(this.areClassic ? "app.train.course" : "app.train.under_rules");
  }
}
