// Runs tasks one at a time, in the order in which they were added.

export class TaskQueue {
  /** Resolves once all the tasks that have been added so far are done. */
  settled = Promise.resolve();
  #unfinished = 0;

  /** `onChange` runs whenever a task is added or ends. */
  constructor(onChange) {
    this.onChange = onChange;
  }

  get isBusy() {
    return this.#unfinished > 0;
  }

  /** Resolves or rejects as the task does. A failure is the caller's to report, and the next task goes ahead. */
  add(task) {
    this.#count(1);
    const result = this.settled.then(task).finally(() => this.#count(-1));
    this.settled = result.catch(() => {});
    return result;
  }

  #count(change) {
    this.#unfinished += change;
    this.onChange();
  }
}
