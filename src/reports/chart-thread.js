// A worker does not inherit the loader that reads TypeScript, so this file is JavaScript.
import { constants, getPriority, setPriority } from 'node:os';
import { platform } from 'node:process';
import { parentPort } from 'node:worker_threads';
import { register } from 'tsx/esm/api';

register({ tsconfig: false });
const { drawChart } = await import('./chart.ts');

// With few cores, a chart must give way to a hide. Loading may not: it is ten charts' work, and would starve on a busy
// machine. Only on Linux is a priority the thread's and not the whole process's.
if (platform === 'linux') setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));

parentPort.on('message', (data) => parentPort.postMessage(drawChart(data)));
