// The worker thread that draws charts. It answers each `Drawing` that it is sent with a PNG.
import { getPriority, setPriority } from 'node:os';
import { parentPort } from 'node:worker_threads';
import type { Drawing } from './chart-data.ts';

/**
 * The thread runs below the bot's priority, so that a chart does not delay a hide on a machine with few cores. Loading
 * the libraries is as much work as ten charts, and would never finish on a busy machine at the priority of drawing.
 */
const NICENESS = { loading: 5, drawing: 10 };

function lowerPriority(niceness: number): void {
  // Only Linux gives each thread a priority of its own. Elsewhere this would slow down the whole process.
  if (process.platform === 'linux') setPriority(Math.max(getPriority(), niceness));
}

lowerPriority(NICENESS.loading);
const { drawChart } = await import('./chart.ts');
lowerPriority(NICENESS.drawing);

parentPort?.on('message', (drawing: Drawing) => parentPort?.postMessage(drawChart(drawing)));
