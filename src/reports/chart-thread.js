// A worker does not inherit the loader that reads TypeScript, so this file is JavaScript.
import { parentPort } from 'node:worker_threads';
import { register } from 'tsx/esm/api';

register({ tsconfig: false });
const { drawChart } = await import('./chart.ts');

parentPort.on('message', async (data) => parentPort.postMessage(await drawChart(data)));
