// The event loop. Time is simulated: timers fire in order, without a wait.

/** @type {{ at: number, act: () => unknown }[]} */
let tasks = [];
let now = 0;

/**
 * Fails the run if this is a promise that is rejected.
 * @param {unknown} result
 */
export function watch(result) {
  if (result instanceof Promise) result.catch(__fail);
}

/**
 * @param {(...args: unknown[]) => unknown} act
 * @param {unknown[]} args
 */
export function later(act, delay = 0, ...args) {
  const task = { at: now + (Number(delay) || 0), act: () => act(...args) };
  tasks.splice(tasks.findLastIndex(({ at }) => at <= task.at) + 1, 0, task);
  return task;
}

/** @param {unknown} task */
export function cancel(task) {
  tasks = tasks.filter((other) => other !== task);
}

/** Does the next task, and says whether there was one. */
export function turn() {
  const task = tasks.shift();
  if (!task) return false;
  now = task.at;
  watch(task.act());
  return true;
}

export class EventEmitter {
  #listeners = [];

  on(name, listener) {
    this.#listeners.push({ name, listener });
    return this;
  }
  addListener(name, listener) {
    return this.on(name, listener);
  }
  once(name, listener) {
    const once = (...args) => this.off(name, once) && listener(...args);
    return this.on(name, once);
  }
  off(name, listener) {
    this.#listeners = this.#listeners.filter((other) => other.name !== name || other.listener !== listener);
    return this;
  }
  removeListener(name, listener) {
    return this.off(name, listener);
  }
  removeAllListeners(name) {
    this.#listeners = this.#listeners.filter((other) => name !== undefined && other.name !== name);
    return this;
  }
  emit(name, ...args) {
    for (const { listener } of this.#listeners.filter((other) => other.name === name)) {
      watch(listener.apply(this, args));
    }
  }
}

/**
 * The values of an event, until another event ends them.
 * @param {EventEmitter} emitter
 * @param {string} name
 * @param {string} last
 */
export function iterate(emitter, name, last) {
  const values = [];
  let [hasEnded, wake] = [false, () => {}];
  emitter.on(name, (value) => wake(values.push(value)));
  emitter.on(last, () => {
    hasEnded = true;
    wake();
  });
  return (async function* () {
    while (values.length > 0 || !hasEnded) {
      if (values.length > 0) yield values.shift();
      else {
        await new Promise((resolve) => {
          wake = resolve;
        });
      }
    }
  })();
}
