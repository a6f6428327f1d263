// Sets V8's flags to keep the process small. This is done in code, because a hosting panel does not let its users pass
// options to Node. The file is JavaScript so that bin/hunch.js can call it before it loads the build.
import { performance } from 'node:perf_hooks';
import { setTimeout } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';

/** Loading keeps every bot busy, so the first seconds do not count. */
const STARTUP_MS = 10_000;
const CHECK_EVERY_MS = 1000;
/** A bot counts as busy when its event loop works for this share of the time. */
const BUSY_UTILIZATION = 0.5;

/** V8 sooner or later grows its space for new objects by 30 MB. Only a busy bot gains by that, so it is put off. */
async function growOnlyWhenBusy() {
  let before;
  do {
    // The flag is set at every check, because starting a worker thread resets it.
    setFlagsFromString('--semi-space-growth-factor=1');
    before = performance.eventLoopUtilization();
    await setTimeout(CHECK_EVERY_MS, undefined, { ref: false });
  } while (performance.now() < STARTUP_MS || performance.eventLoopUtilization(before).utilization < BUSY_UTILIZATION);
  setFlagsFromString('--semi-space-growth-factor=2');
}

export function keepHeapSmall() {
  void growOnlyWhenBusy();
  // The HTTP parser is WebAssembly. Optimising it takes 20 MB, and Discord's short responses gain nothing by that.
  setFlagsFromString('--no-wasm-tier-up --no-wasm-dynamic-tiering');
}
