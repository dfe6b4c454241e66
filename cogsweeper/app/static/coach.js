// The report on many games, in the Train section. The files are kept, so that each line can open its game.
import { byId, onClicks } from "./dom.js";
import { ask, encoded, textOf } from "./engine.js";
import { copyOf, isPicture, isRuleFile } from "./files.js";
import { languageCode, say } from "./labels.js";
import { download, notify, report } from "./notices.js";
import { sections } from "./sections.js";
import { View } from "./view.js";
import { keep } from "./work.js";

// A request must stay small and short, yet each carries the whole tally.
const BATCH_FILES = 5;
const LARGE_FILE_BYTES = 2 ** 20;
const LONGEST_NAME = 255;

function nameOf(file) {
  return (file.webkitRelativePath || file.name).slice(-LONGEST_NAME);
}

function byName(one, other) {
  return nameOf(one).localeCompare(nameOf(other), "en", { numeric: true });
}

/** The files in order, a few at a time. A large one goes alone. */
function* batchesOf(files) {
  const isLarge = (file) => file.size > LARGE_FILE_BYTES;
  let batch = [];
  for (const file of files) {
    const fits = batch.length < BATCH_FILES && !isLarge(file) && !batch.some(isLarge);
    if (batch.length && !fits) {
      yield batch;
      batch = [];
    }
    batch.push(file);
  }
  if (batch.length) yield batch;
}

export class Coach {
  /** The reply that is drawn. */
  #shown = null;
  /** Whether the stored report, in the page's language, is still to be drawn. */
  #isStale = true;
  /** The review that is under way, or null: its `stopper`, and the `games`, `rules` and `mayReplace` it was given. */
  #reviewing = null;

  constructor(train) {
    this.train = train;
    this.notice = byId("coach-notice");
    this.element = byId("coach-report");
    // A tally holds sentences, so it serves only its own `language`.
    this.kept = keep("coach", { files: [], tally: null, rules: {}, language: "en" });
    this.#listen();
    this.kept.watch((changed) => {
      if (!("tally" in changed)) return;
      this.#isStale = true;
      if (this.element.checkVisibility()) this.enter();
    });
  }

  enter() {
    if (!this.#isStale || this.#reviewing) return;
    const { files, tally, rules, language } = this.kept.value;
    // An import brings files, but no tally of them.
    const needsReview = files.length > 0 && (!tally || language !== languageCode());
    if (needsReview) this.#review(files, rules, (kept) => kept.files === files);
    else if (tally) this.#fetchReport().catch((error) => report(this.notice, error));
  }

  /** A review that is under way starts again, in the page's new language. A finished one does so when it is seen. */
  reword() {
    this.#isStale = true;
    if (!this.#reviewing) return;
    const { games, rules, mayReplace } = this.#reviewing;
    this.#review(games, rules, mayReplace);
  }

  /** Several files, or even one while the report is in view. */
  takes(files) {
    const games = files.filter((file) => !isRuleFile(file));
    const fewest = this.element.checkVisibility() ? 1 : 2;
    const areAllPictures = games.every(isPicture);
    return games.length >= fewest && !areAllPictures;
  }

  /** The last report stays until the new one is whole. */
  async open(given) {
    const games = given.filter((file) => !isRuleFile(file) && !file.name.startsWith("."));
    if (!games.length) return;
    const ruleFile = given.find(isRuleFile);
    const rules = ruleFile ? { rule_text: (await textOf(ruleFile)) ?? "", rule_name: ruleFile.name } : {};
    const reviewing = this.#review(games.sort(byName), rules, () => true);
    this.train.showView("games");
    await reviewing;
  }

  #listen() {
    const complain = (error) => report(this.notice, error);
    const actions = {
      "coach-files": () => byId("coach-file-picker").click(),
      "coach-folder": () => byId("coach-folder-picker").click(),
      "coach-study": () => this.#study(),
      "coach-csv": () => download("games.csv", this.#shown.csv),
      "coach-page": () => this.#savePage(),
    };
    onClicks(actions, complain);
    for (const picker of [byId("coach-file-picker"), byId("coach-folder-picker")]) {
      picker.addEventListener("change", async () => {
        await this.open([...picker.files]).catch(complain);
        picker.value = "";
      });
    }
    this.element.addEventListener("click", ({ target }) => {
      if (target.matches(".cw-visit")) this.#visit(target.dataset).catch(complain);
      if (target.dataset.drill) this.train.drillOn(target.dataset.drill);
    });
  }

  /** Make the report on these files, and store it if `mayReplace` holds of the stored one. */
  async #review(games, rules, mayReplace) {
    this.#reviewing?.stopper.abort();
    const stopper = new AbortController();
    const { signal } = stopper;
    const language = languageCode();
    this.#reviewing = { stopper, games, rules, mayReplace };
    try {
      const { tally, files, refusals } = await this.#tally(games, rules, signal);
      const reply = await ask("coach/report", { tally }, signal);
      const isStored = await this.kept.set((kept) => (mayReplace(kept) ? { tally, files, rules, language } : null));
      if (isStored) this.#draw(reply);
      notify(this.notice, refusals.join("\n"), "warn");
    } catch (error) {
      if (signal.aborted) return;
      notify(this.notice, "");
      report(this.notice, error);
    }
    if (stopper === this.#reviewing?.stopper) this.#reviewing = null;
  }

  /** The `tally` of these games, copies of the `files` to keep, and the `refusals` of those that could not be sent. */
  async #tally(games, rules, signal) {
    const files = [];
    const refusals = [];
    let tally = null;
    for (const batch of batchesOf(games)) {
      const number = files.length + refusals.length + 1;
      notify(this.notice, say("app.coach.reviewing", { number, count: games.length }), "luck");
      const sent = [];
      for (const file of batch) {
        try {
          sent.push({ name: nameOf(file), data: await encoded(file) });
          files.push(await copyOf(file, nameOf(file)));
        } catch (error) {
          refusals.push(error.message);
        }
      }
      const reply = await ask("coach/add", { tally, files: sent, rules }, signal);
      tally = reply.tally;
    }
    return { tally, files, refusals };
  }

  async #fetchReport() {
    const language = languageCode();
    const reply = await ask("coach/report", { tally: this.kept.value.tally });
    if (language === languageCode()) this.#draw(reply);
  }

  #draw(reply) {
    this.#shown = reply;
    this.#isStale = false;
    this.element.innerHTML = reply.html;
    for (const view of this.element.querySelectorAll(".cw-view")) new View(view);
    for (const button of document.querySelectorAll("#coach-tools button, #coach :is(.cw-visit, [data-drill])"))
      button.hidden = false;
  }

  async #savePage() {
    const { page } = await ask("coach/page", { tally: this.kept.value.tally });
    download("report.html", page);
  }

  async #study() {
    await this.train.changeProgress("coach/study", { tally: this.kept.value.tally });
    this.train.drillOn(this.train.topic.dataset.own);
  }

  /** Open in Analyse the report's game with this number, at this move. */
  async #visit({ game, at }) {
    const { rules } = this.kept.value;
    const name = this.#shown.names[game - 1];
    const content = await this.#contentOf(name);
    sections.analyse.load({ ...content, name, ruleText: rules.rule_text, ruleName: rules.rule_name });
    sections.analyse.findings.openAtMove(Number(at));
  }

  /** A game's own `file`, or else its `text`, cut from a log that holds several. */
  async #contentOf(name) {
    const { files } = this.kept.value;
    const file = files.find((each) => each.name === name);
    if (file) return { file };
    // A report's names for games are the same in every language.
    const log = files.find((each) => name.startsWith(`${each.name}, game `));
    return ask("coach/game", { name: log.name, data: await encoded(log), game: name });
  }
}
