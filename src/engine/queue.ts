/** The share of each player keeps a flood from shutting the others out. */
export const MAX_WAITING = 500;
export const MAX_WAITING_EACH = 50;

interface Task {
  player?: string;
  run: () => Promise<void>;
}

/** Runs tasks one at a time. It is plain data, since every open game has one. */
export interface Queue {
  tasks: Task[];
  isRunning: boolean;
  isHeld: boolean;
}

/** Whose share a task takes, and whether it goes ahead of all that are waiting. */
export interface Turn {
  player?: string;
  isFirst?: boolean;
}

export const createQueue = (): Queue => ({ tasks: [], isRunning: false, isHeld: false });

export const hasRoom = ({ tasks }: Queue, player: string): boolean =>
  tasks.length < MAX_WAITING && tasks.filter((task) => task.player === player).length < MAX_WAITING_EACH;

export const isEmpty = ({ tasks }: Queue): boolean => tasks.length === 0;

async function drain(queue: Queue): Promise<void> {
  if (queue.isRunning) return;
  queue.isRunning = true;
  for (;;) {
    const next = queue.tasks.findIndex(({ player }) => player === undefined || !queue.isHeld);
    if (next < 0) break;
    await queue.tasks.splice(next, 1)[0]?.run();
    // SQLite never yields by itself, and a long queue must not hold up another channel's timer.
    if (!isEmpty(queue)) await new Promise(setImmediate);
  }
  queue.isRunning = false;
}

export const enqueue = <Value>(
  queue: Queue,
  work: () => Promise<Value>,
  { player, isFirst }: Turn = {},
): Promise<Value> =>
  new Promise((resolve, reject) => {
    queue.tasks[isFirst ? 'unshift' : 'push']({ player, run: () => work().then(resolve, reject) });
    void drain(queue);
  });

/** While it is held, the players' tasks wait and the others pass them. */
export function hold(queue: Queue, isHeld: boolean): void {
  const wasHeld = queue.isHeld;
  queue.isHeld = isHeld;
  if (wasHeld && !isHeld) void drain(queue);
}
