// The bot's end of the worker thread that draws pictures: it starts the thread, and notices when it dies or hangs.
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import type { Clock } from '../../platform/clock.ts';
import type { Figure } from './figure.ts';

const require = createRequire(import.meta.url);

/**
 * How long a thread may take over one picture before it counts as hung. The first picture includes loading the library,
 * which a busy machine would never finish if each attempt were cut short.
 */
const HUNG_AFTER_MS = { first: 30_000, later: 8000 };

/** What the thread sends back for each figure. A Buffer arrives from another thread as plain bytes. */
export type ThreadAnswer = { png: Uint8Array } | { error: unknown };

export interface PictureThread {
  /** Draws one figure, and must not be called again before it has settled. Rejects if the thread fails, dies or hangs. */
  draw(figure: Figure<string>): Promise<Buffer>;
  /** Whether the thread has ever answered, which shows that the library has loaded. */
  hasAnswered(): boolean;
  hasEnded(): boolean;
}

export function startThread(clock: Clock): PictureThread {
  // A worker cannot load TypeScript, so the thread comes from the build even when the bot runs from its source.
  const worker = new Worker(require.resolve('#dist/picture-thread.js'), {
    // A picture leaves little garbage in the heap and much outside it. A small heap makes the collector run often.
    resourceLimits: { maxYoungGenerationSizeMb: 3, maxOldGenerationSizeMb: 64 },
    // Pictures have their own font, so loading the system's fonts would only waste memory.
    env: { ...process.env, DISABLE_SYSTEM_FONTS_LOAD: '1' },
  });
  let hasAnswered = false;
  let hasEnded = false;
  let settle: ((answer: ThreadAnswer) => void) | undefined;

  function end(error: unknown): void {
    hasEnded = true;
    // A thread that is stuck in native code never finishes terminating, so nothing waits for that.
    void worker.terminate();
    settle?.({ error });
  }

  worker.on('message', (answer: ThreadAnswer) => {
    hasAnswered = true;
    settle?.(answer);
  });
  worker.on('error', end);
  worker.on('exit', (code) => end(new Error(`The picture thread exited with code ${code}.`)));
  // This has to follow the listeners, because adding one for messages makes a thread keep the process alive again.
  worker.unref();

  async function draw(figure: Figure<string>): Promise<Buffer> {
    worker.postMessage(figure);
    const limit = hasAnswered ? HUNG_AFTER_MS.later : HUNG_AFTER_MS.first;
    // Unlike `after`, `every` does not keep the process alive.
    const watchdog = clock.every(limit, () => end(new Error(`The picture thread did not answer in ${limit} ms.`)));
    const answer = await new Promise<ThreadAnswer>((resolve) => (settle = resolve));
    watchdog.cancel();
    if ('error' in answer) throw answer.error;
    return Buffer.from(answer.png.buffer, answer.png.byteOffset, answer.png.byteLength);
  }

  return { draw, hasAnswered: () => hasAnswered, hasEnded: () => hasEnded };
}
