import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import type { Attachment } from '../card.ts';
import { altText, drawingOf, type ChartData } from './chart-data.ts';
import { createReportQueue } from '../../platform/report-queue.ts';

const GIVE_UP_AFTER_MS = 20_000;

// Charts are the slow part of a report, so they have their own queue, and no leaderboard waits behind one.
const chartQueue = createReportQueue();
let thread: Worker | undefined;

function startThread(): Worker {
  // A worker cannot load TypeScript, so the thread comes from the build even when the bot runs from its source.
  const started = new Worker(createRequire(import.meta.url).resolve('#dist/chart-thread.js'), {
    // A chart's garbage is small in the heap and large outside it, so it has to be collected often.
    resourceLimits: { maxYoungGenerationSizeMb: 3, maxOldGenerationSizeMb: 64 },
    // The chart brings its own font, and the machine's would only take memory.
    env: { ...process.env, DISABLE_SYSTEM_FONTS_LOAD: '1' },
  });
  started.once('error', () => (thread = undefined));
  started.unref();
  return started;
}

async function drawOnThread(data: ChartData, language: string): Promise<Attachment> {
  thread ??= startThread();
  thread.postMessage(drawingOf(data, language));
  const [picture] = (await once(thread, 'message')) as [Uint8Array];
  // A Buffer arrives from another thread as plain bytes.
  return { name: 'stats.png', description: altText(data, language), data: Buffer.from(picture) };
}

/**
 * Draws on a thread of its own, since a chart would hold up the hiding of numbers for tens of milliseconds.
 * Undefined when the machine is too busy to draw it in time.
 */
export function paintChart(data: ChartData, by: string, language: string): Promise<Attachment | undefined> {
  const deadline = AbortSignal.timeout(GIVE_UP_AFTER_MS);
  return Promise.race([
    chartQueue(by, async () => (deadline.aborted ? undefined : drawOnThread(data, language))),
    once(deadline, 'abort').then(() => undefined),
  ]);
}
