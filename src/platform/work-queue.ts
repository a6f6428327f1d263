// Decides what is done first when there is more work than the processor can do. Node runs timers only between the turns
// of its event loop, so a turn that began a thousand tasks would delay every hide by their sum. Here a turn begins only
// a few, and the rest wait. A hide never comes here, and so goes ahead of all of them.
import type { Clock } from './clock.ts';
import { createPriorityQueue } from './priority-queue.ts';

/** A task takes under a millisecond, including the work that follows from it at once. */
const TASKS_A_TURN = 8;
/** Beyond this many tasks the next one runs at once. That slows reading from the gateway, and so bounds the memory. */
const MAX_WAITING = 20_000;

/** Each task runs at once if this turn has room for it, and otherwise in a later turn. A task must not throw. */
export interface WorkQueue {
  /** Adds the handling of something that a player has sent. Discord allows three seconds for the answer. */
  addInput(run: () => void): void;
  /** Adds a game's own timer, such as the start of its next round. It runs after every input that has arrived. */
  addDeadline(run: () => void): void;
  /** How long the oldest task has been waiting. */
  waitedMs(): number;
}

export function createWorkQueue(clock: Pick<Clock, 'monotonic'>): WorkQueue {
  const waiting = createPriorityQueue(['input', 'deadline'] as const, clock);
  let begunThisTurn = 0;

  function runWhatFits(): void {
    while (waiting.size() > (begunThisTurn < TASKS_A_TURN ? 0 : MAX_WAITING)) {
      if (begunThisTurn++ === 0) setImmediate(beginTurn);
      waiting.runNext();
    }
  }

  function beginTurn(): void {
    begunThisTurn = 0;
    runWhatFits();
  }

  function add(priority: 'input' | 'deadline', run: () => void): void {
    waiting.add(priority, run);
    runWhatFits();
  }

  return {
    addInput: (run) => add('input', run),
    addDeadline: (run) => add('deadline', run),
    waitedMs: () => waiting.waitedMs(),
  };
}
