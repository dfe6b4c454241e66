// The screenshot panel of Analyse: reading a picture, placing its grid and correcting it. The board's text is the one
// record of its squares and doubts, so a correction rewrites it. The picture and how it was read are kept with the
// board, as `extra.screenshot`.
import { wholeNumberIn } from "./dom.js";
import { ask } from "./engine.js";
import { isPicture, isRuleFile } from "./files.js";
import { say } from "./labels.js";
import { announce, notify, report, sentence, wasStopped } from "./notices.js";
import { alikeTo, corrected, withCorrectionsOf } from "./screenshot_corrections.js";
import { Likeness } from "./screenshot_likeness.js";
import { pixelsOf } from "./screenshot_pixels.js";
import { layScreenshot } from "./screenshot_skin.js";
import { Stage, inWords, squareName } from "./screenshot_stage.js";
import { doubtsIn, screenshotOn, textOf } from "./screenshot_text.js";
import { bringUp, sections } from "./sections.js";

/** One of the panel's own elements. */
const part = (name) => document.getElementById(`screenshot-${name}`);

/** A beginner's grid in the middle of a picture, for the user to drag into place. */
function startingGrid([width, height]) {
  return { box: [0.2 * width, 0.2 * height, 0.8 * width, 0.8 * height], columns: 9, rows: 9 };
}

/** The key of the line that says where a board's total came from, or null if the user has given it. */
function totalSourceOf({ seen, keys }) {
  if (keys.crop) return "app.screenshot.total.unused";
  if (!keys.mines) return "app.screenshot.total.none";
  const isAsRead = keys.mines === String(seen.mines) && seen.reading.total_from;
  return isAsRead ? `app.screenshot.total.${seen.reading.total_from}` : null;
}

export default class Screenshot {
  /**
   * A picture whose grid is being placed, or null. It has the `picture` with its `name` and `size`, the `grid`, the
   * `rules` to read it under, whether it `isNew`, and the `board` that was open when the placing began.
   */
  #placing = null;
  #chosen = null;
  #address = {};
  #likeness = {};

  constructor(element) {
    this.element = element;
    this.fold = element.firstElementChild;
    this.stage = new Stage(part("stage").firstElementChild, {
      onPick: (x, y) => this.#choose([x, y]),
      onType: (key) => {
        const isSymbol = /^[0-8#F?*]$/i.test(key);
        if (isSymbol) this.#correct(key.toUpperCase());
        return isSymbol;
      },
    });
    this.fold.addEventListener("toggle", () => this.#toggled());
    part("symbols").addEventListener("click", ({ target }) => {
      if (target.value) this.#correct(target.value);
    });
    part("alike").addEventListener("input", () => this.#choose(this.#chosen));
    part("cut").addEventListener("input", () => this.#setCut());
    part("total").addEventListener("change", () => this.#setTotal());
    part("move").addEventListener("click", () => this.#moveGrid());
    part("done").addEventListener("click", () => this.#close());
    part("cancel").addEventListener("click", () => this.#place(null));
    part("read").addEventListener("click", () => this.#readPlaced().catch((error) => report(part("doubts"), error)));
    part("placing").addEventListener("input", () => this.#resizeGrid());
  }

  /** A picture, unless it only lies among several games. */
  takes(files) {
    const others = files.filter((file) => !isPicture(file) && !isRuleFile(file));
    return files.some(isPicture) && others.length < 2;
  }

  /** Read the first picture among these files, under the last rule file. */
  async open(files) {
    const { analyse } = sections;
    const [file, ...others] = [...files.filter(isPicture), ...files.filter((each) => !isPicture(each))];
    if (!others.every(isRuleFile)) announce(say("app.analyse.only_one", { file: file.name }));
    const ruleFile = await analyse.addRuleFiles(files, false);
    const rules = ruleFile ? { rule_text: ruleFile.text, rule_name: ruleFile.name } : {};
    // A copy, since the browser cannot read a file again once it has changed on the disk.
    const picture = new Blob([await file.arrayBuffer()], { type: file.type || "image/png" });
    const pixels = await this.#pixelsOf(picture);
    const given = { picture, name: file.name, size: pixels.size, rules, isNew: true };
    try {
      this.#take(given, await ask("screenshot/read", { ...pixels, rules }));
    } catch (error) {
      if (wasStopped(error)) return;
      bringUp("analyse");
      analyse.tools.makeRoom();
      this.#place({ ...given, grid: startingGrid(pixels.size), board: analyse.board });
      const cause = error.source ? sentence(error.message) : say("app.screenshot.no_board");
      notify(part("doubts"), say("app.screenshot.not_found", { cause }), "warn");
    }
  }

  /** The board has changed, and its analysis is still to come. A grid that was being placed for another one goes. */
  followBoard(board) {
    if (this.#placing && this.#placing.board !== board) this.#place(null);
    else if (!this.#placing) this.#draw();
  }

  show(_board, reply) {
    const current = this.#current;
    const { view } = sections.analyse;
    if (current && reply && view) layScreenshot(view, this.#addressOf(current.seen.picture), current);
  }

  reword() {
    this.#place(this.#placing);
  }

  /** The screenshot with the board's text, unless that has been typed into another shape. */
  get #current() {
    return screenshotOn(sections.analyse.board);
  }

  #pixelsOf(picture) {
    return pixelsOf(picture, Number(this.element.dataset.mostPixels));
  }

  #addressOf(picture) {
    if (this.#address.picture !== picture) {
      URL.revokeObjectURL(this.#address.url);
      this.#address = { picture, url: URL.createObjectURL(picture) };
    }
    return this.#address.url;
  }

  /** Resolves to the likeness of the squares of the screenshot that is open, which is worked out once for each grid. */
  #likenessNow() {
    const { seen } = this.#current;
    if (this.#likeness.reading !== seen.reading) this.#likeness = { reading: seen.reading, ready: Likeness.of(seen) };
    return this.#likeness.ready;
  }

  /** Take up a reading. After the grid has moved, what the user had corrected still stands. */
  #take({ picture, name, size, rules, grid, isNew }, { rows, looks, mines, crop, doubts, reading }) {
    const { analyse } = sections;
    const seen = { picture, size, looks, reading, rows, mines, crop, corrections: [] };
    const asRead = { seen, keys: { mines, crop: crop.join(" "), doubts: doubts.join(" ") }, rows };
    const before = isNew ? null : this.#current;
    const after = before ? withCorrectionsOf(before, asRead) : asRead;
    const board = { text: textOf(after.keys, after.rows), extra: { screenshot: after.seen } };
    this.#chosen = null;
    // Someone who has had to place the grid will want to see how its squares were read.
    this.fold.open = Boolean(grid);
    if (isNew) {
      analyse.load({
        ...board,
        name,
        ruleText: rules.rule_text,
        ruleName: rules.rule_name,
        what: "reading_a_screenshot",
      });
      analyse.tools.makeRoom();
      scrollTo(0, 0);
    } else {
      analyse.amend("moving_the_grid", board);
    }
  }

  #toggled() {
    if (!this.fold.open) {
      if (this.#placing) this.#place(null);
      return;
    }
    // Two rows of digits would be in view, and only one of them corrects the reading.
    sections.analyse.tools.set({ edit: false });
    if (!this.#placing) this.#draw();
    this.element.scrollIntoView({ block: "nearest" });
    if (!this.#chosen) this.element.querySelector("[data-unsure]")?.focus();
  }

  #close() {
    this.fold.open = false;
    scrollTo(0, 0);
  }

  #draw() {
    const current = this.#current;
    this.element.hidden = !current;
    if (!current) {
      this.fold.open = false;
      return;
    }
    const { seen, keys, rows } = current;
    const unsure = doubtsIn(keys).filter((doubt) => /\d/.test(doubt));
    const size = `${rows[0].length}x${rows.length}`;
    part("state").textContent = unsure.length ? say("app.screenshot.unsure", { size, count: unsure.length }) : size;
    if (!this.fold.open) return;
    this.stage.showReading(this.#addressOf(seen.picture), { size: seen.size, box: seen.reading.box, unsure }, rows);
    const totalSource = totalSourceOf(current);
    part("total").value = keys.mines ?? "";
    part("notes").textContent = totalSource ? say(totalSource) : "";
    for (const box of part("cut").elements) box.checked = (keys.crop ?? "").includes(box.value);
    const [x, y] = this.#chosen ?? [];
    const isStillOnBoard = rows[y]?.[x] !== undefined;
    this.#choose(isStillOnBoard ? this.#chosen : null);
  }

  /** Choose the square at `[x, y]` to be corrected, or with null, none. */
  async #choose(place) {
    this.#chosen = place;
    const [x, y] = place ?? [];
    const cell = this.#current.rows[y]?.[x];
    for (const button of part("symbols").children) {
      button.disabled = !place;
      button.ariaPressed = String(button.value === cell);
    }
    const likeness = place && part("alike").checked ? await this.#likenessNow() : null;
    if (place !== this.#chosen || !this.#current) return;
    const alike = likeness ? alikeTo(this.#current, place, likeness) : [];
    this.stage.highlight(place, alike);
    const key = alike.length ? "app.screenshot.chosen.alike" : "app.screenshot.chosen";
    const gaps = place && { square: squareName(x, y), cell: inWords(cell), count: alike.length };
    part("prompt").textContent = place ? say(key, gaps) : say("app.screenshot.choose");
  }

  async #correct(cell) {
    const place = this.#chosen;
    const { reading } = this.#current.seen;
    const likeness = part("alike").checked ? await this.#likenessNow() : null;
    if (this.#current?.seen.reading !== reading) return;
    const { seen, keys, rows } = corrected(this.#current, place, cell, likeness);
    sections.analyse.amend("correcting_squares", { text: textOf(keys, rows), extra: { screenshot: seen } });
  }

  #setKeys(what, changes) {
    const { keys, rows } = this.#current;
    sections.analyse.amend(what, { text: textOf({ ...keys, ...changes }, rows) });
  }

  #setCut() {
    const sides = [...part("cut").elements].filter((box) => box.checked).map((box) => box.value);
    this.#setKeys("changing_the_cut_sides", { crop: sides.join(" ") });
  }

  #setTotal() {
    const field = part("total");
    const doubts = doubtsIn(this.#current.keys).filter((doubt) => doubt !== "total");
    this.#setKeys("a_setting", { mines: field.value && wholeNumberIn(field), doubts: doubts.join(" ") });
  }

  #moveGrid() {
    const { seen, rows } = this.#current;
    const { board, rules: ruleFiles } = sections.analyse;
    const grid = { box: seen.reading.box, columns: rows[0].length, rows: rows.length };
    const rules = board.usesRules ? ruleFiles.choice : {};
    this.#place({ picture: seen.picture, name: board.name, size: seen.size, grid, rules, isNew: false, board });
  }

  #place(placing) {
    this.#placing = placing;
    this.element.toggleAttribute("data-placing", Boolean(placing));
    part("placing").hidden = !placing;
    part("correcting").hidden = Boolean(placing);
    notify(part("doubts"), "");
    if (!placing) return this.#draw();
    this.element.hidden = false;
    this.fold.open = true;
    part("state").textContent = "";
    part("across").value = placing.grid.columns;
    part("down").value = placing.grid.rows;
    this.redrawGrid = this.stage.showGrid(this.#addressOf(placing.picture), placing.size, placing.grid);
    this.element.scrollIntoView({ block: "nearest" });
  }

  #resizeGrid() {
    const { grid } = this.#placing;
    grid.columns = wholeNumberIn(part("across"));
    grid.rows = wholeNumberIn(part("down"));
    this.redrawGrid();
  }

  async #readPlaced() {
    const placing = this.#placing;
    const pixels = await this.#pixelsOf(placing.picture);
    const reply = await ask("screenshot/read", { ...pixels, grid: placing.grid, rules: placing.rules });
    if (placing === this.#placing) this.#take(placing, reply);
  }
}
