// Keeps each turn of the event loop short when there is more work than the processor can do. Node runs timers only
// between turns, so one that began a thousand tasks would delay every hide by their sum. Here a turn begins only a few,
// and the rest wait. A hide never comes here, and so goes ahead of all of them.
import type { Clock } from './clock.ts';
import { createPriorityQueue } from './priority-queue.ts';

/** A task takes under a millisecond, including the work that follows from it. */
const TASKS_A_TURN = 8;
/** Beyond this many tasks the oldest runs at once. That slows reading from the gateway, and so bounds the memory. */
const MAX_WAITING = 20_000;

/**
 * - `input`: something that a player has sent. Discord allows three seconds for the answer.
 * - `deadline`: a game's own timer, such as the start of its next round. It runs only after every input that has arrived.
 */
const PRIORITIES = ['input', 'deadline'] as const;

export interface WorkQueue {
  /** Runs `task` at once if this turn has room for it, and otherwise in a later turn. It must not throw. */
  run(priority: (typeof PRIORITIES)[number], task: () => void): void;
  /** How long the oldest task has been waiting. */
  waitedMs(): number;
}

export function createWorkQueue(clock: Clock): WorkQueue {
  const waiting = createPriorityQueue(PRIORITIES, clock);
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

  return {
    waitedMs: () => waiting.waitedMs(),
    run(priority, task) {
      waiting.add(priority, task);
      runWhatFits();
    },
  };
}
