// Queues pictures for a worker thread to draw, since drawing one would block the bot's timers for tens of
// milliseconds. A card is whole without its picture, so every failure here ends in no picture and never in an exception.
import type { Clock } from '../../platform/clock.ts';
import type { Monitor } from '../../platform/monitor.ts';
import { createReportQueue } from '../../platform/report-queue.ts';
import type { Figure } from './figure.ts';
import { startThread, type PictureThread } from './thread.ts';

/** How long a card waits for its picture, including the time in the queue. */
const PICTURE_TIMEOUT_MS = 8000;
/** How long there are no pictures after a thread has failed to start, which is most likely for a missing library. */
const RESTART_DELAY_MS = 60_000;

export interface Painter {
  /**
   * Draws a figure as a PNG. Resolves to undefined if that fails or takes too long. `requesterId` is the player or the
   * channel that the picture is for. Requesters take turns, so that none can crowd out the others.
   */
  paint(figure: Figure<string>, requesterId: string): Promise<Buffer | undefined>;
}

/** The thread starts with the first picture, so a bot that draws none does not pay for it. */
export function createPainter({ monitor, clock }: { monitor: Monitor; clock: Clock }): Painter {
  // Pictures are the slow part of a report, so they have their own queue, and no leaderboard waits behind one.
  const queue = createReportQueue();
  let thread: PictureThread | undefined;
  let pausedUntil = -Infinity;

  async function draw(figure: Figure<string>): Promise<Buffer | undefined> {
    if (clock.monotonic() < pausedUntil) return undefined;
    try {
      if (thread?.hasEnded()) thread = undefined;
      thread ??= startThread(clock);
      return await thread.draw(figure);
    } catch (error) {
      if (!thread?.hasAnswered()) pausedUntil = clock.monotonic() + RESTART_DELAY_MS;
      monitor.fault('internal', 'Could not draw a picture', error);
      return undefined;
    }
  }

  return {
    paint: (figure, requesterId) =>
      new Promise((resolve) => {
        let isLate = false;
        const deadline = clock.after(PICTURE_TIMEOUT_MS, () => {
          isLate = true;
          resolve(undefined);
        });
        // A late picture keeps its place until the thread is done with it, so the next cannot be given its answer.
        void queue(requesterId, async () => (isLate ? undefined : draw(figure))).then((png) => {
          deadline.cancel();
          resolve(png);
        });
      }),
  };
}
