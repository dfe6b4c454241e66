// Carries requests to workers that run the package under Pyodide. Python cannot be interrupted, so to stop is to end one.
import { say } from "./labels.js";
import { keepForOffline } from "./offline_copy.js";

// A second worker costs seconds and memory, so it is started only once a request is held up this long.
const MOST_WORKERS = 2;
const HELD_UP_MS = 1500;
// Work that nobody waits for may run to this age, since it will often end sooner than a new worker could start.
const UNWANTED_MS = 4000;
const workers = new Set();
const waiting = [];

class Engine {
  job = null;
  isReady = false;

  constructor() {
    this.worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.worker.addEventListener("message", ({ data }) => this.#hear(data));
    this.worker.addEventListener("error", (event) => this.#fail(event.message));
  }

  take(job) {
    this.job = job;
    this.since = performance.now();
    job.onProgress(null);
    this.worker.postMessage(job.parcel);
    setTimeout(share, HELD_UP_MS + 50);
  }

  get age() {
    return this.job ? performance.now() - this.since : 0;
  }

  end() {
    this.worker.terminate();
    workers.delete(this);
  }

  #hear({ progress, isReady, reply, failure }) {
    if (failure) return this.#fail(failure);
    // While the worker starts, its progress is that of the first request that waits for it.
    const watcher = this.isReady ? this.job : waiting[0];
    if (progress) return watcher?.onProgress(progress);
    if (reply) {
      this.job.resolve(reply);
      keepForOffline();
    }
    this.job = null;
    this.isReady ||= isReady;
    share();
  }

  #fail(cause) {
    console.error(cause);
    this.end();
    this.job?.reject(new Error(say("app.engine.crashed")));
    if (this.isReady) {
      share();
    } else if (!workers.size) {
      for (const job of waiting.splice(0)) job.reject(new Error(say("app.engine.not_loaded")));
    }
  }
}

/** Give waiting jobs to idle workers, and start another worker if all of them are held up. */
function share() {
  for (const engine of workers) {
    const isIdle = engine.isReady && !engine.job;
    if (isIdle && waiting.length) engine.take(waiting.shift());
  }
  const isHeldUp = waiting.length > 0 && [...workers].every((engine) => engine.age > HELD_UP_MS);
  if (isHeldUp && workers.size < MOST_WORKERS) workers.add(new Engine());
}

/** Forget a job that is no longer wanted. If a worker is still at it after a while, that worker is ended. */
function drop(job) {
  if (waiting.includes(job)) waiting.splice(waiting.indexOf(job), 1);
  const engine = [...workers].find((each) => each.job === job);
  const endIfStillAtIt = () => {
    if (engine.job !== job) return;
    engine.end();
    if (!workers.size) workers.add(new Engine());
    share();
  };
  if (engine) setTimeout(endIfStillAtIt, UNWANTED_MS - engine.age);
}

/** Resolves to a status and the reply's text. */
export function send(parcel, signal, onProgress) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const job = { parcel, onProgress, resolve, reject };
    signal.addEventListener("abort", () => {
      reject(signal.reason);
      drop(job);
    });
    if (![...workers].some((engine) => engine.isReady)) onProgress({ stage: "loading" });
    waiting.push(job);
    share();
  });
}

workers.add(new Engine());
