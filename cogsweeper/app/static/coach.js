// The report on many games, in the Train section. The files are kept, so that each line can open its game.
import { ask, encoded, textOf } from "./engine.js";
import { download, notify, report } from "./notices.js";
import { panels, sections } from "./sections.js";
import { View } from "./view.js";
import { keep } from "./work.js";

// A request must stay small and short, yet each carries the whole tally.
const BATCH_FILES = 5;
const BATCH_BYTES = 2 ** 20;
const byId = (id) => document.getElementById(id);
const isRuleFile = (file) => /\.ya?ml$/i.test(file.name);
const nameOf = (file) => (file.webkitRelativePath || file.name).slice(-255);
const inOrder = (one, other) => nameOf(one).localeCompare(nameOf(other), "en", { numeric: true });

function* batchesOf(files) {
  let batch = [];
  for (const file of files) {
    if (batch.length && (batch.length === BATCH_FILES || file.size > BATCH_BYTES || batch[0].size > BATCH_BYTES)) {
      yield batch;
      batch = [];
    }
    batch.push(file);
  }
  if (batch.length) yield batch;
}

export class Coach {
  #shown = null;
  #moveToShow = null;
  #latest = null;

  constructor(train) {
    this.train = train;
    this.notice = byId("coach-notice");
    this.element = byId("coach-report");
    this.kept = keep("coach", { files: [], tally: null, rules: {} });
    const buttons = {
      "coach-files": () => byId("coach-file-picker").click(),
      "coach-folder": () => byId("coach-folder-picker").click(),
      "coach-study": () => this.#study(),
      "coach-csv": () => download("games.csv", this.#shown.csv),
      "coach-page": async () => download("report.html", (await this.#ask("coach/page")).page),
    };
    const complain = (error) => report(this.notice, error);
    for (const [id, action] of Object.entries(buttons))
      byId(id).addEventListener("click", () => action()?.catch(complain));
    for (const picker of [byId("coach-file-picker"), byId("coach-folder-picker")])
      picker.addEventListener("change", async () => {
        await this.open([...picker.files]).catch(complain);
        picker.value = "";
      });
    this.element.addEventListener("click", ({ target }) => {
      if (target.matches(".cw-visit")) this.#visit(target.dataset).catch(complain);
    });
    this.kept.watch((changed) => {
      if (!("tally" in changed)) return;
      this.#shown = null;
      if (this.element.checkVisibility()) this.enter();
    });
    panels.push(this);
  }

  enter() {
    const { files, tally, rules } = this.kept.value;
    if (this.#shown || this.#latest || !(tally || files.length)) return;
    // An import brings files, but no tally of them.
    if (!tally) return this.#review(files, rules, (kept) => kept.files === files);
    this.#ask("coach/report").then(
      (reply) => this.#draw(reply),
      (error) => report(this.notice, error),
    );
  }

  /** Several files, or even one while the report is in view. */
  takes(files) {
    const games = files.filter((file) => !isRuleFile(file));
    const isInView = this.element.checkVisibility();
    return games.length > (isInView ? 0 : 1) && !games.every((file) => file.type.startsWith("image/"));
  }

  /** The last report stays until the new one is whole. */
  async open(given) {
    const games = given.filter((file) => !isRuleFile(file) && !file.name.startsWith(".")).sort(inOrder);
    if (!games.length) return;
    const ruleFile = given.find(isRuleFile);
    const rules = ruleFile ? { rule_text: (await textOf(ruleFile)) ?? "", rule_name: ruleFile.name } : {};
    const reviewing = this.#review(games, rules, () => true);
    this.train.showView("games");
    await reviewing;
  }

  /** Make the report on these files, and store it if `mayReplace` holds of the stored one. */
  async #review(games, rules, mayReplace) {
    this.#latest?.abort();
    this.#latest = new AbortController();
    const { signal } = this.#latest;
    try {
      const { tally, files, refusals } = await this.#tally(games, rules, signal);
      const reply = await ask("coach/report", { tally }, signal);
      if (await this.kept.set((kept) => (mayReplace(kept) ? { tally, files, rules } : null))) this.#draw(reply);
      notify(this.notice, refusals.join("\n"), "warn");
    } catch (error) {
      if (signal.aborted) return;
      notify(this.notice, "");
      report(this.notice, error);
    }
    if (signal === this.#latest?.signal) this.#latest = null;
  }

  /** Analyse has drawn a board, which may be the game that was asked for. */
  show() {
    if (this.#moveToShow) sections.analyse.view?.timeline?.go(this.#moveToShow);
    this.#moveToShow = null;
  }

  #ask(name, more = {}) {
    return ask(name, { tally: this.kept.value.tally, ...more });
  }

  async #tally(games, rules, signal) {
    const [files, refusals] = [[], []];
    let tally = null;
    for (const batch of batchesOf(games)) {
      notify(this.notice, `Reviewing file ${files.length + refusals.length + 1} of ${games.length}…`, "luck");
      const sent = [];
      for (const file of batch) {
        try {
          sent.push({ name: nameOf(file), data: await encoded(file) });
          // A copy, since the browser cannot read a file again once it has changed on the disk.
          files.push(new File([await file.arrayBuffer()], nameOf(file)));
        } catch (error) {
          refusals.push(error.message);
        }
      }
      ({ tally } = await ask("coach/add", { tally, files: sent, rules }, signal));
    }
    return { tally, files, refusals };
  }

  #draw(reply) {
    this.#shown = reply;
    this.element.innerHTML = reply.html;
    for (const view of this.element.querySelectorAll(".cw-view")) new View(view);
    for (const button of document.querySelectorAll("#coach-tools button, #coach .cw-visit")) button.hidden = false;
  }

  async #study() {
    await this.train.changeProgress("coach/study", { tally: this.kept.value.tally });
    this.train.drillOn(this.train.topic.dataset.own);
  }

  async #visit({ game, at }) {
    const { files, rules } = this.kept.value;
    const name = this.#shown.names[game - 1];
    const file = files.find((each) => each.name === name);
    const log = file ?? files.find((each) => name.startsWith(`${each.name}, game `));
    const content = file ? { file } : await ask("coach/game", { name: log.name, data: await encoded(log), game: name });
    this.#moveToShow = Number(at);
    sections.analyse.load({ ...content, name, ruleText: rules.rule_text, ruleName: rules.rule_name });
  }
}
