// The screenshot panel of Analyse, and the Copy button. The board's text is the one record of its squares and its
// doubts: a correction rewrites it. The picture and how it was read are kept with the board, as `extra.screenshot`.
import { wholeNumberIn } from "./dom.js";
import { ask } from "./engine.js";
import { say } from "./labels.js";
import { announce, announceError, download, notify, report, sentence, wasStopped } from "./notices.js";
import { withCorrectionsOf } from "./screenshot_corrections.js";
import { pixelsOf, pngOf } from "./screenshot_pixels.js";
import { Stage, inWords, squareName } from "./screenshot_stage.js";
import { doubtsIn, screenshotOn, textOf, withCells } from "./screenshot_text.js";
import { bringUp, sections } from "./sections.js";

const PICTURE_NAME = "move.png";

/** One of the panel's own elements. */
const part = (name) => document.getElementById(`screenshot-${name}`);
const isPicture = (file) => /^image\/(?!svg)/.test(file.type) || /\.(png|jpe?g|webp|gif|bmp)$/i.test(file.name);
const flagsIn = (rows) => rows.join("").split("F").length - 1;

/** A beginner's grid in the middle of a picture, for the user to drag into place. */
function startingGrid([width, height]) {
  return { box: [0.2 * width, 0.2 * height, 0.8 * width, 0.8 * height], columns: 9, rows: 9 };
}

export default class Screenshot {
  /** A picture whose grid is being placed: `{ picture, name, size, grid, isNew }`. */
  #placing = null;
  #chosen = null;
  #address = {};

  constructor(element) {
    this.element = element;
    this.stage = new Stage(part("stage").firstElementChild, {
      onPick: (x, y) => this.#choose([x, y]),
      onType: (key) => {
        const isSymbol = /^[0-8#F?*]$/i.test(key);
        if (isSymbol) this.#correct(key.toUpperCase());
        return isSymbol;
      },
    });
    this.copy = document.getElementById("copy-picture");
    this.copy.addEventListener("click", () => this.#copy());
    part("symbols").addEventListener("click", ({ target }) => {
      if (target.value) this.#correct(target.value);
    });
    part("alike").addEventListener("input", () => this.#choose(this.#chosen));
    part("cut").addEventListener("input", () => this.#setCut());
    part("move").addEventListener("click", () => this.#moveGrid());
    part("cancel").addEventListener("click", () => this.#place(null));
    part("read").addEventListener("click", () => this.#readPlaced().catch((error) => report(part("doubts"), error)));
    part("placing").addEventListener("input", () => this.#resizeGrid());
  }

  takes(files) {
    return files.some(isPicture);
  }

  async open(files) {
    const file = files.find(isPicture);
    if (files.length > 1) announce(say("app.analyse.only_one", { file: file.name }));
    // A copy, since the browser cannot read a file again once it has changed on the disk.
    const picture = new Blob([await file.arrayBuffer()], { type: file.type || "image/png" });
    const pixels = await this.#pixelsOf(picture);
    try {
      this.#take(picture, file.name, pixels.size, await ask("screenshot/read", pixels), true);
    } catch (error) {
      if (wasStopped(error)) return;
      bringUp("analyse");
      this.#place({ picture, name: file.name, size: pixels.size, grid: startingGrid(pixels.size), isNew: true });
      notify(part("doubts"), say("app.screenshot.not_found", { cause: sentence(error.message) }), "warn");
    }
  }

  show(_board, reply) {
    this.copy.hidden = !reply?.html || reply.kind !== "position";
    if (!this.#placing) this.#draw();
  }

  reword() {
    if (this.#placing) this.#place(this.#placing);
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

  /** Take up a reading. After the grid has moved, what the user had corrected still stands. */
  #take(picture, name, size, { rows, looks, mines, crop, doubts, reading, notes }, isNew) {
    const seen = { picture, size, looks, reading, notes, rows, mines, crop, corrections: [] };
    const asRead = { seen, keys: { mines, crop: crop.join(" "), doubts: doubts.join(" ") }, rows };
    const before = isNew ? null : this.#current;
    const after = before ? withCorrectionsOf(before, asRead) : asRead;
    const text = textOf(after.keys, after.rows);
    const extra = { screenshot: after.seen };
    this.#chosen = null;
    if (isNew) sections.analyse.load({ text, name, extra, what: "reading_a_screenshot" });
    else sections.analyse.amend("moving_the_grid", { text, extra });
    this.#place(null);
    this.element.firstElementChild.open = true;
  }

  #draw() {
    const current = this.#current;
    this.element.hidden = !current;
    if (!current) return;
    const { seen, keys, rows } = current;
    const unsure = doubtsIn(keys).filter((doubt) => /\d/.test(doubt));
    this.stage.showReading(this.#addressOf(seen.picture), { size: seen.size, box: seen.reading.box, unsure }, rows);
    const size = `${rows[0].length}x${rows.length}`;
    part("state").textContent = unsure.length ? say("app.screenshot.unsure", { size, count: unsure.length }) : size;
    const areRowsAsRead = String(rows) === String(seen.rows);
    const isTotalAsRead = keys.mines === seen.mines?.toString();
    // The first note gives the size, which is shown already, and the second is about the total.
    const [, totalNote = ""] = seen.notes;
    part("notes").textContent = areRowsAsRead && isTotalAsRead ? totalNote : "";
    for (const box of part("cut").elements) box.checked = (keys.crop ?? "").includes(box.value);
    const [x, y] = this.#chosen ?? [];
    const isStillOnBoard = rows[y]?.[x] !== undefined;
    this.#choose(isStillOnBoard ? this.#chosen : null);
  }

  /** The places that a correction of this one applies to. */
  #alike([x, y]) {
    if (!part("alike").checked) return [[x, y]];
    const { looks } = this.#current.seen;
    const places = [];
    for (const [row, looksInRow] of looks.entries()) {
      for (const [column, look] of looksInRow.entries()) {
        if (look === looks[y][x]) places.push([column, row]);
      }
    }
    return places;
  }

  /** Choose the square at `[x, y]` to be corrected, or with null, none. */
  #choose(place) {
    this.#chosen = place;
    let alike = [];
    let cell = null;
    let prompt = say("app.screenshot.choose");
    if (place) {
      const [x, y] = place;
      alike = this.#alike(place);
      cell = this.#current.rows[y][x];
      const key = alike.length > 1 ? "app.screenshot.chosen.alike" : "app.screenshot.chosen";
      prompt = say(key, { square: squareName(x, y), cell: inWords(cell), count: alike.length - 1 });
    }
    this.stage.highlight(place, alike);
    part("prompt").textContent = prompt;
    for (const button of part("symbols").children) {
      button.disabled = !place;
      button.ariaPressed = String(button.value === cell);
    }
  }

  #correct(cell) {
    const { seen, keys, rows } = this.#current;
    const cells = this.#alike(this.#chosen).map(([x, y]) => ({ x, y, cell }));
    const corrected = withCells({ keys, rows }, cells);
    // A total that was worked out from the counter and the flags follows the flags.
    const { total_from, is_total_sure } = seen.reading;
    const follows = total_from === "counter" && !is_total_sure && keys.mines === String(seen.mines);
    const mines = follows ? seen.mines + flagsIn(corrected.rows) - flagsIn(rows) : seen.mines;
    const text = textOf(follows ? { ...corrected.keys, mines } : corrected.keys, corrected.rows);
    sections.analyse.amend("correcting_squares", { text, extra: { screenshot: { ...seen, mines, notes: [] } } });
    this.#draw();
  }

  #setCut() {
    const { keys, rows } = this.#current;
    const sides = [...part("cut").elements].filter((box) => box.checked).map((box) => box.value);
    sections.analyse.amend("changing_the_cut_sides", { text: textOf({ ...keys, crop: sides.join(" ") }, rows) });
  }

  #moveGrid() {
    const { seen, rows } = this.#current;
    const grid = { box: seen.reading.box, columns: rows[0].length, rows: rows.length };
    this.#place({ picture: seen.picture, name: sections.analyse.board.name, size: seen.size, grid, isNew: false });
  }

  #place(placing) {
    this.#placing = placing;
    this.element.toggleAttribute("data-placing", Boolean(placing));
    part("placing").hidden = !placing;
    part("correcting").hidden = Boolean(placing);
    notify(part("doubts"), "");
    if (!placing) return this.#draw();
    this.element.hidden = false;
    this.element.firstElementChild.open = true;
    part("state").textContent = "";
    part("notes").textContent = "";
    part("across").value = placing.grid.columns;
    part("down").value = placing.grid.rows;
    this.redrawGrid = this.stage.showGrid(this.#addressOf(placing.picture), placing.size, placing.grid);
  }

  #resizeGrid() {
    const { grid } = this.#placing;
    grid.columns = wholeNumberIn(part("across"));
    grid.rows = wholeNumberIn(part("down"));
    this.redrawGrid();
  }

  async #readPlaced() {
    const { picture, name, size, grid, isNew } = this.#placing;
    const pixels = await this.#pixelsOf(picture);
    const reply = await ask("screenshot/read", { ...pixels, grid });
    this.#take(picture, name, size, reply, isNew);
  }

  async #subject() {
    const current = this.#current;
    const seen = current && { size: current.seen.size, box: current.seen.reading.box };
    return { source: await sections.analyse.request(), seen };
  }

  /** A PNG of the step that is being read, or else of the recommended move. */
  async #picture() {
    const step = sections.analyse.view?.proof.current?.closest(".cw-step")?.dataset;
    const [square = null] = JSON.parse(step?.safe ?? step?.mines ?? "[]");
    const { svg } = await ask("screenshot/draw", { ...(await this.#subject()), square });
    return pngOf(svg, this.#current?.seen.picture);
  }

  async #copy() {
    const picture = this.#picture();
    const save = async () => download(PICTURE_NAME, await picture);
    try {
      // Safari allows this only during the click itself, so it is given the promise.
      await navigator.clipboard.write([new ClipboardItem({ "image/png": picture })]);
      announce(say("app.picture.copied"), say("app.picture.save"), save);
    } catch {
      await save().then(() => announce(say("app.picture.saved", { file: PICTURE_NAME })), announceError);
    }
  }
}
