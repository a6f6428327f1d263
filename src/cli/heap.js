// Keeps the process small. It is done from inside, since a panel gives its users no say in Node's options.
import { performance } from 'node:perf_hooks';
import { setTimeout } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';

const LOADING_MS = 10_000;
const LOOK_EVERY_MS = 1000;
/** The share of its time that a busy bot works. */
const BUSY = 0.5;

/** Sooner or later V8 grows its space for new objects by 30 MB, which only a busy bot gains by. */
async function growOnlyWhenBusy() {
  let before;
  do {
    // Again each time, since a new thread resets it.
    setFlagsFromString('--semi-space-growth-factor=1');
    before = performance.eventLoopUtilization();
    await setTimeout(LOOK_EVERY_MS, undefined, { ref: false });
  } while (performance.now() < LOADING_MS || performance.eventLoopUtilization(before).utilization < BUSY);
  setFlagsFromString('--semi-space-growth-factor=2');
}

export function keepHeapSmall() {
  void growOnlyWhenBusy();
  // The HTTP parser is WebAssembly. Optimising it takes 20 MB, and Discord's short answers gain nothing by it.
  setFlagsFromString('--no-wasm-tier-up --no-wasm-dynamic-tiering');
}
