// Asks for the analysis of Analyse's board, and shows the answer. A newer request overtakes any that is under way.
import { IF_POSITION } from "./board_changes.js";
import { isBlank } from "./boards_aside.js";
import { byId, pause } from "./dom.js";
import { ask, giveUp } from "./engine.js";
import { say } from "./labels.js";
import { notify, offer, wasStopped } from "./notices.js";
import { screenshotOn } from "./screenshot_text.js";
import { panels } from "./sections.js";

const NO_FINDINGS = { html: "", notes: [] };

export class Analyser {
  /** The names of the rule files that the board names for itself, as of the latest answer. */
  namedRuleFiles = [];
  #latest = null;

  constructor(section) {
    this.section = section;
  }

  /** Drop the analysis that is under way, if there is one. */
  cancel() {
    giveUp(this.#latest);
    this.#latest = null;
  }

  /** Analyse the board, after a wait in which more typing may overtake this. */
  async run(waitMs) {
    const { section } = this;
    this.cancel();
    const mine = new AbortController();
    this.#latest = mine;
    const isOvertaken = () => mine !== this.#latest;
    section.element.ariaBusy = "true";
    await pause(waitMs);
    if (isOvertaken()) return;
    let reply = null;
    try {
      reply = await this.#fetch(mine.signal);
      await section.findings.handsOff;
      if (isOvertaken()) return;
      this.#show(reply);
    } catch (error) {
      if (isOvertaken()) return;
      this.#showFailure(error);
    }
    for (const panel of panels) panel.show(section.board, reply);
    section.element.ariaBusy = "false";
  }

  async #fetch(signal) {
    const { section } = this;
    section.rules.check();
    if (isBlank(section.board)) return NO_FINDINGS;
    if (section.board.usesRules === IF_POSITION) await this.#settleRules();
    return ask(screenshotOn(section.board) ? "analysis/move-first" : "analysis", await section.request(), signal);
  }

  /** Decide whether the rule file that was waiting applies. What cannot be read may be a position that needs it. */
  async #settleRules() {
    const { board, work } = this.section;
    const source = await this.section.request();
    const { kind } = await ask("analysis/recognise", source).catch(() => ({ kind: "position" }));
    const settled = { ...board, usesRules: kind === "position" };
    work.set((now) => (now.board === board ? { board: settled } : null));
  }

  #show(reply) {
    const { section } = this;
    // A file that is switched on is in force too, and must not be taken for a named one once it is switched off.
    this.namedRuleFiles = section.board.usesRules ? [] : (reply.rule_files ?? []);
    section.rules.show(this.namedRuleFiles);
    notify(section.notice, "");
    section.form.showReading(section.board.extra ? "" : section.board.name, reply);
    byId("play-board").hidden = !reply.is_playable;
    byId("copy-picture").hidden = reply.kind !== "position";
    section.findings.show(reply);
  }

  #showFailure(error) {
    const { section } = this;
    section.findings.outdate();
    section.form.showReading("", null);
    byId("copy-picture").hidden = true;
    if (wasStopped(error)) notify(section.notice, say("app.analyse.stopped"), "warn");
    else section.complain(error);
    // A refusal would only come again.
    const isRefusal = Boolean(error.error);
    if (!isRefusal) offer(section.notice, say("app.analyse.try_again"), () => section.refresh());
  }
}
