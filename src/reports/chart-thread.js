// A worker does not inherit the loader that reads TypeScript, so this file is JavaScript.
import { getPriority, setPriority } from 'node:os';
import { platform } from 'node:process';
import { parentPort } from 'node:worker_threads';
import { register } from 'tsx/esm/api';

// With few cores, a chart must give way to a hide. Loading gives way less: it is ten charts' work, and would starve on
// a busy machine.
const NICENESS = { loading: 5, drawing: 10 };

function giveWay(niceness) {
  // Only on Linux is a priority the thread's and not the whole process's.
  if (platform === 'linux') setPriority(Math.max(getPriority(), niceness));
}

giveWay(NICENESS.loading);
register({ tsconfig: false });
const { drawChart } = await import('./chart.ts');
giveWay(NICENESS.drawing);

parentPort.on('message', (data) => parentPort.postMessage(drawChart(data)));
