// A worker starts from a file that Node can read by itself, so this one is JavaScript.
import { getPriority, setPriority } from 'node:os';
import { platform } from 'node:process';
import { parentPort } from 'node:worker_threads';
import { load } from '../../load.js';

// With few cores, a chart must give way to a hide. Loading gives way less: it is ten charts' work, and would starve on
// a busy machine.
const NICENESS = { loading: 5, drawing: 10 };

function giveWay(niceness) {
  // Only on Linux is a priority the thread's and not the whole process's.
  if (platform === 'linux') setPriority(Math.max(getPriority(), niceness));
}

giveWay(NICENESS.loading);
const { drawChart } = await load('chart');
giveWay(NICENESS.drawing);

parentPort.on('message', (data) => parentPort.postMessage(drawChart(data)));
