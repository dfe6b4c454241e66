// Steps through a reviewed game. Each frame is the board just before a move; the last is the board at the end.

// A frame lists only the odds that differ from the frame before.
function withWholeOdds(frames) {
  let squares = {};
  return frames.map(({ scene, shown }) => {
    if (!scene.odds) return { scene, shown };
    squares = Object.fromEntries(
      Object.entries({ ...squares, ...scene.odds.squares }).filter(([, chance]) => chance !== null),
    );
    return { scene: { ...scene, odds: { ...scene.odds, squares } }, shown };
  });
}

// A frame's steps prove only the move. The rest of what was certain is in its odds, as 0 or 1.
function withCertainties(scene, names) {
  if (!scene.odds || scene.odds.error) return scene;
  const marks = [...names].map((name) => [name, ["safe", "mine"][scene.odds.squares[name] ?? scene.odds.elsewhere]]);
  return { ...scene, marks: { ...Object.fromEntries(marks), ...scene.marks } };
}

export class Timeline {
  constructor(element, board, proof, data) {
    Object.assign(this, { element, board, proof });
    this.frames = withWholeOdds(data.frames);
    this.log = data.log;
    this.texts = element.querySelectorAll(":scope > template");
    this.start = [...board.squares.keys()].map((name) => [name, board.cell(name)]);
    this.mistakes = [...element.querySelectorAll("[data-mistake]")].map((sign) => Number(sign.dataset.move));
    this.slider = element.querySelector(".cw-timeline input");
    this.slider.addEventListener("input", () => this.go(this.slider.valueAsNumber));
    element.addEventListener("click", (event) => this.#press(event.target.closest("button, [data-move]")));
    element.querySelector('[data-go="mistake"]').disabled = !this.mistakes.length;
    this.go(data.opening);
  }

  go(move) {
    this.move = Math.min(Math.max(move, 1), this.frames.length);
    const changes = this.frames.slice(0, this.move - 1).flatMap((frame) => Object.entries(frame.shown));
    const { scene } = this.frames[this.move - 1];
    this.board.write(new Map([...this.start, ...changes.map(([name, cell]) => [name, String(cell)])]));
    this.board.show(withCertainties(scene, this.board.squares.keys()));
    this.board.reveal(scene.played?.[0]);
    this.proof.panel.replaceChildren(this.texts[this.move - 1].content.cloneNode(true));
    this.proof.panel.scrollTop = 0;
    this.proof.load(this.board);
    this.slider.value = this.move;
    this.slider.setAttribute(
      "aria-valuetext",
      [...this.proof.panel.children]
        .slice(0, 2)
        .map((part) => part.textContent)
        .join(". "),
    );
    this.element.querySelector(".cw-signs [aria-current]")?.removeAttribute("aria-current");
    this.element.querySelector(`.cw-signs [data-move="${this.move}"]`)?.setAttribute("aria-current", "true");
  }

  goToMistake(way) {
    const { mistakes, move } = this;
    const next =
      way > 0
        ? (mistakes.find((each) => each > move) ?? mistakes[0])
        : (mistakes.findLast((each) => each < move) ?? mistakes.at(-1));
    if (next) this.go(next);
  }

  /** Go to the move that first changed a square. */
  goToSquare(name) {
    const index = this.frames.findIndex((frame) => Object.hasOwn(frame.shown, name));
    if (index >= 0) this.go(index + 1);
  }

  /** The app answers the event by playing on. A page that stands alone has no engine, so it saves the game. */
  #tryAgain() {
    const lines = this.log.trimEnd().split("\n");
    const text = [...lines.slice(0, this.move), lines.at(-1), ""].join("\n");
    const event = new CustomEvent("cw-try-again", { bubbles: true, cancelable: true, detail: { text } });
    if (!this.element.dispatchEvent(event)) return;
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([text]));
    link.download = `before-move-${this.move}.jsonl`;
    link.click();
    const notice = this.element.querySelector(".cw-again");
    notice.textContent = `The game up to here is saved. To play on: cogsweeper play ${link.download}`;
    notice.hidden = false;
  }

  #press(button) {
    const { go, move, again } = button?.dataset ?? {};
    if (again !== undefined) this.#tryAgain();
    else if (go === "mistake") this.goToMistake(1);
    else if (go) this.go(this.move + Number(go));
    else if (move) {
      this.go(Number(move));
      this.element.querySelector(".cw-columns").scrollIntoView({ block: "nearest" });
    }
  }
}
