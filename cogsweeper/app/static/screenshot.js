// The screenshot panel of Analyse, and the Copy button. The board's text is the one record of its squares and its
// doubts: a correction rewrites it. The picture and how it was read are kept with the board, as `extra.screenshot`.
import { ask } from "./engine.js";
import { announce, download, notify, report, sentence } from "./notices.js";
import { withCorrectionsOf } from "./screenshot_corrections.js";
import { pixelsOf, pngOf } from "./screenshot_pixels.js";
import { Stage, inWords, squareName } from "./screenshot_stage.js";
import { doubtsIn, screenshotOn, textOf, withCells } from "./screenshot_text.js";
import { bringUp, sections } from "./sections.js";

const byId = (name) => document.getElementById(`screenshot-${name}`);
const isPicture = (file) => /^image\/(?!svg)/.test(file.type) || /\.(png|jpe?g|webp|gif|bmp)$/i.test(file.name);
const flagsIn = (rows) => rows.join("").split("F").length - 1;

export default class Screenshot {
  /** A picture whose grid is being placed: `{ picture, name, size, grid, isNew }`. */
  #placing = null;
  #chosen = null;
  #address = {};

  constructor(element) {
    this.element = element;
    this.stage = new Stage(byId("stage").firstElementChild, {
      onPick: (x, y) => this.#choose([x, y]),
      onType: (key) => {
        const isSymbol = /^[0-8#F?*]$/i.test(key);
        if (isSymbol) this.#correct(key.toUpperCase());
        return isSymbol;
      },
    });
    this.copy = Object.assign(document.createElement("button"), { type: "button", id: "copy-picture", hidden: true });
    Object.assign(this.copy, { textContent: "Copy picture", title: "A picture of the step that you are reading, to post" });
    document.getElementById("board-actions").append(this.copy);
    this.copy.addEventListener("click", () => this.#copy());
    byId("symbols").addEventListener("click", ({ target }) => target.value && this.#correct(target.value));
    byId("alike").addEventListener("input", () => this.#choose(this.#chosen));
    byId("cut").addEventListener("input", () => this.#setCut());
    byId("move").addEventListener("click", () => this.#moveGrid());
    byId("cancel").addEventListener("click", () => this.#place(null));
    byId("read").addEventListener("click", () => this.#readPlaced().catch((error) => report(byId("doubts"), error)));
    byId("placing").addEventListener("input", () => this.#resizeGrid());
  }

  takes(files) {
    return files.some(isPicture);
  }

  async open(files) {
    const file = files.find(isPicture);
    if (files.length > 1) announce(`Only ${file.name} is opened: Analyse takes one board at a time.`);
    // A copy, since the browser cannot read a file again once it has changed on the disk.
    const picture = new Blob([await file.arrayBuffer()], { type: file.type || "image/png" });
    const pixels = await this.#pixelsOf(picture);
    try {
      this.#take(picture, file.name, pixels.size, await ask("screenshot/read", pixels), true);
    } catch (error) {
      if (error.name === "AbortError") return;
      const box = [0.2, 0.2, 0.8, 0.8].map((share, index) => share * pixels.size[index % 2]);
      bringUp("analyse");
      this.#place({ picture, name: file.name, size: pixels.size, grid: { box, columns: 9, rows: 9 }, isNew: true });
      notify(byId("doubts"), `${sentence(error.message)}. Or place the grid yourself. Your board is as it was.`, "warn");
    }
  }

  show(_board, reply) {
    this.copy.hidden = !reply?.html || reply.kind !== "position";
    if (!this.#placing) this.#draw();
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
    if (isNew) sections.analyse.load({ text, name, extra, what: "reading a screenshot" });
    else sections.analyse.amend("moving the grid", { text, extra });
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
    byId("state").textContent = `${rows[0].length}x${rows.length}${unsure.length ? `, ${unsure.length} unsure` : ""}`;
    const isAsRead = String(rows) === String(seen.rows) && (keys.mines ?? null) === (seen.mines?.toString() ?? null);
    byId("notes").textContent = isAsRead ? (seen.notes[1] ?? "") : "";
    for (const box of byId("cut").elements) box.checked = (keys.crop ?? "").includes(box.value);
    this.#choose(this.#chosen && rows[this.#chosen[1]]?.[this.#chosen[0]] ? this.#chosen : null);
  }

  #alike([x, y]) {
    const { looks } = this.#current.seen;
    if (!byId("alike").checked) return [[x, y]];
    return looks.flatMap((row, down) => row.flatMap((look, across) => (look === looks[y][x] ? [[across, down]] : [])));
  }

  #choose(place) {
    this.#chosen = place;
    const alike = place ? this.#alike(place) : [];
    const cell = place && this.#current.rows[place[1]][place[0]];
    this.stage.highlight(place, alike);
    const others = alike.length > 1 ? ` and ${alike.length - 1} like it` : "";
    byId("prompt").textContent = place
      ? `${squareName(...place)}${others}, read as ${inWords(cell)}. It shows:`
      : "Each square's corner says how it was read. Choose one to correct it.";
    for (const button of byId("symbols").children)
      Object.assign(button, { disabled: !place, ariaPressed: String(button.value === cell) });
  }

  #correct(cell) {
    const { seen, keys, rows } = this.#current;
    const corrected = withCells({ keys, rows }, this.#alike(this.#chosen).map(([x, y]) => ({ x, y, cell })));
    // A total that was worked out from the counter and the flags follows the flags.
    const { total_from, is_total_sure } = seen.reading;
    const follows = total_from === "counter" && !is_total_sure && keys.mines === String(seen.mines);
    const mines = follows ? seen.mines + flagsIn(corrected.rows) - flagsIn(rows) : seen.mines;
    const text = textOf(follows ? { ...corrected.keys, mines } : corrected.keys, corrected.rows);
    sections.analyse.amend("correcting squares", { text, extra: { screenshot: { ...seen, mines, notes: [] } } });
    this.#draw();
  }

  #setCut() {
    const { keys, rows } = this.#current;
    const sides = [...byId("cut").elements].filter((box) => box.checked).map((box) => box.value);
    sections.analyse.amend("changing the cut sides", { text: textOf({ ...keys, crop: sides.join(" ") }, rows) });
  }

  #moveGrid() {
    const { seen, rows } = this.#current;
    const grid = { box: seen.reading.box, columns: rows[0].length, rows: rows.length };
    this.#place({ picture: seen.picture, name: sections.analyse.board.name, size: seen.size, grid, isNew: false });
  }

  #place(placing) {
    this.#placing = placing;
    this.element.toggleAttribute("data-placing", Boolean(placing));
    byId("placing").hidden = !placing;
    byId("correcting").hidden = Boolean(placing);
    notify(byId("doubts"), "");
    if (!placing) return this.#draw();
    this.element.hidden = false;
    this.element.firstElementChild.open = true;
    byId("state").textContent = byId("notes").textContent = "";
    [byId("across").value, byId("down").value] = [placing.grid.columns, placing.grid.rows];
    this.redrawGrid = this.stage.showGrid(this.#addressOf(placing.picture), placing.size, placing.grid);
  }

  #resizeGrid() {
    const count = (field) => Math.min(Math.max(Math.round(field.valueAsNumber) || 1, 1), Number(field.max));
    Object.assign(this.#placing.grid, { columns: count(byId("across")), rows: count(byId("down")) });
    this.redrawGrid();
  }

  async #readPlaced() {
    const { picture, name, size, grid, isNew } = this.#placing;
    this.#take(picture, name, size, await ask("screenshot/read", { ...(await this.#pixelsOf(picture)), grid }), isNew);
  }

  async #subject() {
    const current = this.#current;
    const seen = current && { size: current.seen.size, box: current.seen.reading.box };
    return { source: await sections.analyse.request(), seen };
  }

  async #picture() {
    const step = sections.analyse.view?.proof.current?.closest(".cw-step")?.dataset;
    const [square = null] = JSON.parse(step?.safe ?? step?.mines ?? "[]");
    const { svg } = await ask("screenshot/draw", { ...(await this.#subject()), square });
    return pngOf(svg, this.#current?.seen.picture);
  }

  async #copy() {
    const picture = this.#picture();
    const save = async () => download("move.png", await picture);
    try {
      // Safari allows this only during the click itself, so it is given the promise.
      await navigator.clipboard.write([new ClipboardItem({ "image/png": picture })]);
      announce("The picture is copied.", "Save it too", save);
    } catch {
      await save().then(
        () => announce("This browser would not copy the picture, so it was saved as move.png."),
        (error) => error.name === "AbortError" || announce(sentence(error.message)),
      );
    }
  }
}
