// The tools of Analyse that stay out of the way until they are asked for: the text, the brushes and the rule files.
import { byId } from "./dom.js";
import { keep } from "./work.js";

const NARROW_SCREEN = matchMedia("(max-width: 900px)");

export class StudyTools {
  #isEditable = false;

  constructor() {
    this.work = keep("tools", { text: false, edit: false, rules: false });
    this.buttons = [...byId("study-tools").children];
    this.brushes = byId("brushes");
    for (const button of this.buttons) {
      button.addEventListener("click", () => this.set({ [button.value]: !this.work.value[button.value] }));
    }
    this.work.watch(() => this.#show());
    this.#show();
  }

  /** The symbol that a click on a square writes, or "" if a click asks why. */
  get brush() {
    return this.brushes.querySelector(":checked").value;
  }

  /** Show or hide tools, each by its name. */
  set(areShown) {
    this.work.set(areShown);
    this.#show();
  }

  /** Put away whatever would stand between a player and the move on their screenshot. */
  makeRoom() {
    this.set(NARROW_SCREEN.matches ? { text: false, edit: false, rules: false } : { edit: false });
  }

  /** A brush that was chosen for one board must not write on the next. */
  putBrushDown() {
    this.brushes.querySelector("[value='']").checked = true;
  }

  /** Brushes are offered only for a position. */
  allowEditing(isEditable) {
    this.#isEditable = isEditable;
    this.#show();
  }

  /** Mark the tools that hold something which changes the answer, since they may be out of sight. */
  markInUse({ options, usesRules }) {
    const inUse = { text: Object.values(options).some(Boolean), rules: Boolean(usesRules) };
    for (const button of this.buttons) button.toggleAttribute("data-in-use", Boolean(inUse[button.value]));
  }

  #show() {
    const { text, edit, rules } = this.work.value;
    for (const button of this.buttons) button.ariaPressed = String(this.work.value[button.value]);
    byId("text-card").hidden = !text;
    byId("rules-card").hidden = !rules;
    byId("source").hidden = !text && !rules;
    this.brushes.hidden = !edit || !this.#isEditable;
    if (this.brushes.hidden) this.putBrushDown();
  }
}
