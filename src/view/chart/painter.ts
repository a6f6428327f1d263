// Has charts drawn on a worker thread, since drawing one would block the bot's timers for tens of milliseconds.
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import type { Attachment } from '../card.ts';
import { altText, drawingOf, type ChartData } from './chart-data.ts';
import { createReportQueue } from '../../platform/report-queue.ts';

const require = createRequire(import.meta.url);

const CHART_TIMEOUT_MS = 20_000;

// Charts are the slow part of a report, so they have their own queue, and no leaderboard waits behind one.
const chartQueue = createReportQueue();
let thread: Worker | undefined;

function startThread(): Worker {
  // A worker cannot load TypeScript, so the thread comes from the build even when the bot runs from its source.
  const started = new Worker(require.resolve('#dist/chart-thread.js'), {
    // A chart leaves little garbage in the heap and much outside it. A small heap makes the collector run often.
    resourceLimits: { maxYoungGenerationSizeMb: 3, maxOldGenerationSizeMb: 64 },
    // The chart has its own font, so loading the system's fonts would only waste memory.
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

/** Draws a chart for the member who asked. Resolves to undefined if the queue is full or the chart takes too long. */
export function paintChart(data: ChartData, memberId: string, language: string): Promise<Attachment | undefined> {
  const deadline = AbortSignal.timeout(CHART_TIMEOUT_MS);
  return Promise.race([
    chartQueue(memberId, async () => (deadline.aborted ? undefined : drawOnThread(data, language))),
    once(deadline, 'abort').then(() => undefined),
  ]);
}
