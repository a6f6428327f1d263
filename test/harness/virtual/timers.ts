// Node's timers, in virtual time. vitest's fake timers would not keep a timer's owner or settle promises between two
// timers of one millisecond, and they search all timers at each step, which is slow with thousands.
import { currentOwner } from './owner.ts';

/** The waiting timers, with the next one last. An entry whose timer has been cleared or refreshed is skipped. */
const queue = [];

function countDueAfter(time) {
  let [low, high] = [0, queue.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (queue[middle].dueAt > time) low = middle + 1;
    else high = middle;
  }
  return low;
}

class Timer {
  owner = currentOwner.getStore();

  constructor(callback, ms, repeats) {
    // Node waits 1 ms at least, and also in place of a delay that does not fit 32 bits.
    Object.assign(this, { callback, repeats, ms: ms >= 1 && ms < 2 ** 31 ? Math.ceil(ms) : 1 });
    this.refresh();
  }

  refresh() {
    const dueAt = performance.now() + this.ms;
    this.entry = { timer: this, dueAt };
    queue.splice(countDueAfter(dueAt), 0, this.entry);
    return this;
  }

  fire() {
    if (this.repeats) this.refresh();
    currentOwner.run(this.owner, this.callback);
  }

  ref = () => this;
  unref = () => this;
}

const setter =
  (repeats) =>
  (callback, ms, ...values) =>
    new Timer(() => callback(...values), ms, repeats);

const clearReal = clearTimeout;

function clear(timer) {
  if (timer instanceof Timer) timer.entry = undefined;
  else clearReal(timer);
}

/** What takes the place of the globals, and of node:timers. */
export const TIMER_FUNCTIONS = {
  setTimeout: setter(false),
  setInterval: setter(true),
  clearTimeout: clear,
  clearInterval: clear,
};

/** What takes the place of `setTimeout` in node:timers/promises. */
export function sleep(ms, value, { signal } = {}) {
  return new Promise((resolve, reject) => {
    function abort() {
      clear(timer);
      reject(new DOMException('The operation was aborted', 'AbortError'));
    }
    const timer = TIMER_FUNCTIONS.setTimeout(() => {
      signal?.removeEventListener('abort', abort);
      resolve(value);
    }, ms);
    if (signal?.aborted) abort();
    else signal?.addEventListener('abort', abort);
  });
}

/** What takes the place of `AbortSignal.timeout`. */
export function timeoutSignal(ms) {
  const controller = new AbortController();
  TIMER_FUNCTIONS.setTimeout(() => controller.abort(new DOMException('The operation timed out', 'TimeoutError')), ms);
  return controller.signal;
}

const isWaiting = (entry) => entry.timer.entry === entry && !entry.timer.owner?.isKilled;

/** When the next timer is due, by `performance.now()`. Undefined if there is none. */
export function nextDueAt() {
  while (queue.length > 0 && !isWaiting(queue.at(-1))) queue.pop();
  return queue.at(-1)?.dueAt;
}

/**
 * Fires the timers that are due. Each has a tick of its own, which begins once the last one's promises have settled.
 */
export function fireDueTimers() {
  return new Promise((done) => {
    function fireNext() {
      if (nextDueAt() !== performance.now()) return done();
      queueMicrotask(() => process.nextTick(fireNext));
      queue.pop().timer.fire();
    }
    process.nextTick(fireNext);
  });
}
