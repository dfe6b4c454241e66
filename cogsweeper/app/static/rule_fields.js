// The fields with which a form chooses its rules: built-in variants, and the rule file that is open in Analyse.
import { paragraph, say } from "./labels.js";
import { sections } from "./sections.js";

/** The rules that are ticked, as a request takes them. Throws if the user's own file is, and is empty. */
export function rulesIn(form) {
  const variants = new FormData(form).getAll("variant");
  if (!form.elements.own_rules.checked) return { variants };
  const { choice } = sections.analyse.rules;
  if (!choice.rule_text.trim()) throw new Error(say("app.field.own_rules.empty"));
  return { variants, ...choice };
}

/** What a form with the fields for a size and for rules asks for. */
export function levelAndRules(form) {
  const { width, height, mines } = form.elements;
  return { level: `${width.valueAsNumber}x${height.valueAsNumber}/${mines.valueAsNumber}`, rules: rulesIn(form) };
}

/** What the ticked choices of a form mean, as their tooltips say. That of the user's own file is brought up to date. */
export function aboutChoices(form) {
  const file = sections.analyse.rules.open.name;
  form.elements.own_rules.parentElement.title = say("app.field.own_rules.about", { file });
  const chosen = [...form.querySelectorAll("label[title]:has(:checked)")];
  return paragraph(chosen.map((label) => label.title));
}
