// The entry point of the worker thread that draws pictures. It answers each figure that it is sent with a PNG or an
// error. Only that thread loads the files of this folder.
import { getPriority, setPriority } from 'node:os';
import { parentPort } from 'node:worker_threads';
import type { Figure } from '../figure.ts';
import type { ThreadAnswer } from '../thread.ts';

/**
 * The thread runs below the bot's priority, so that a picture does not delay a hide on a machine with few cores. Loading
 * the library is as much work as several pictures, and would never finish on a busy machine at the priority of drawing.
 */
const NICENESS = { loading: 5, drawing: 10 };

function lowerPriority(niceness: number): void {
  // Only Linux gives each thread a priority of its own. Elsewhere this would slow down the whole process.
  if (process.platform === 'linux') setPriority(Math.max(getPriority(), niceness));
}

lowerPriority(NICENESS.loading);
const { drawPng } = await import('./png.ts');
lowerPriority(NICENESS.drawing);

function answerTo(figure: Figure<string>): ThreadAnswer {
  try {
    return { png: drawPng(figure) };
  } catch (error) {
    return { error };
  }
}

parentPort?.on('message', (figure: Figure<string>) => parentPort?.postMessage(answerTo(figure)));
