// The lines that tell a first-time visitor what the app is for. They go when the page is about to change anyway, so
// that a board never moves under a finger.
import { byId } from "./dom.js";
import { begunGames } from "./games.js";
import { allWork } from "./store.js";
import { keep } from "./work.js";

export class Welcome {
  constructor() {
    this.element = byId("welcome");
    this.work = keep("welcome", { isRead: false });
    const hasWork = begunGames(allWork()).length > 0 || Boolean(allWork().analyse?.board);
    this.element.hidden = this.work.value.isRead || hasWork;
    document.addEventListener("click", ({ target }) => {
      if (target.closest("nav a, #welcome a, #welcome [name=close], #new-game")) this.dismiss();
    });
  }

  dismiss() {
    if (this.element.hidden) return;
    this.element.hidden = true;
    this.work.set({ isRead: true });
  }
}
