import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Attachment } from '../sessions/ports.ts';
import type { ChartData } from './chart.ts';

let thread: Worker | undefined;

function startThread(): Worker {
  const started = new Worker(new URL('chart-thread.js', import.meta.url));
  started.once('error', () => (thread = undefined));
  started.unref();
  return started;
}

/**
 * Draws on a thread of its own, since a chart would hold up the hiding of numbers for tens of milliseconds. Call it
 * from the report queue, which keeps to one chart at a time. Undefined when there is nothing to draw.
 */
export async function paintChart(data: ChartData): Promise<Attachment | undefined> {
  thread ??= startThread();
  thread.postMessage(data);
  const [picture] = (await once(thread, 'message')) as [Attachment | undefined];
  // A Buffer arrives from another thread as plain bytes.
  return picture && { ...picture, data: Buffer.from(picture.data) };
}
