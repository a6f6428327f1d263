// The queue in which everything that happens to one game waits its turn.

/** Most tasks that may wait. One player may take only a share of that, so that their flood shuts nobody else out. */
export const MAX_WAITING = 500;
export const MAX_WAITING_EACH = 50;

interface Task {
  /** Set if the task is a player's move. */
  player?: string;
  run: () => Promise<void>;
}

/** Runs tasks one at a time. It is plain data and no closure, which saves memory, since every open game has one. */
export interface TaskQueue {
  tasks: Task[];
  isRunning: boolean;
  /** The players' moves wait, and other tasks pass them. */
  holdsMoves: boolean;
}

export interface TaskOptions extends Pick<Task, 'player'> {
  /** The task goes ahead of all that are waiting. */
  isFirst?: boolean;
}

export const createQueue = (): TaskQueue => ({ tasks: [], isRunning: false, holdsMoves: false });

export const isFullFor = ({ tasks }: TaskQueue, player: string): boolean =>
  tasks.length >= MAX_WAITING || tasks.filter((task) => task.player === player).length >= MAX_WAITING_EACH;

export const isEmpty = ({ tasks }: TaskQueue): boolean => tasks.length === 0;

async function drain(queue: TaskQueue): Promise<void> {
  if (queue.isRunning) return;
  queue.isRunning = true;
  for (;;) {
    const next = queue.tasks.findIndex(({ player }) => player === undefined || !queue.holdsMoves);
    if (next < 0) break;
    await queue.tasks.splice(next, 1)[0]?.run();
    // SQLite never yields to the event loop by itself, and a long queue must not delay another channel's timer.
    if (!isEmpty(queue)) await new Promise(setImmediate);
  }
  queue.isRunning = false;
}

export const enqueue = <Value>(
  queue: TaskQueue,
  work: () => Promise<Value>,
  { player, isFirst }: TaskOptions = {},
): Promise<Value> =>
  new Promise((resolve, reject) => {
    queue.tasks[isFirst ? 'unshift' : 'push']({ player, run: () => work().then(resolve, reject) });
    void drain(queue);
  });

export function holdMoves(queue: TaskQueue, holdsMoves: boolean): void {
  const isReleased = queue.holdsMoves && !holdsMoves;
  queue.holdsMoves = holdsMoves;
  if (isReleased) void drain(queue);
}
