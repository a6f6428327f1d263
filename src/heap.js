import { setTimeout } from 'node:timers';
import { setFlagsFromString } from 'node:v8';

const LOADING_MS = 10_000;

/** It is done from inside, since a panel gives its users no say in Node's options. */
export function keepHeapSmall() {
  // V8 takes loading for heavy work, and grows its space for new objects by 30 MB that an idle bot never gives back. So
  // that space stays as it is at first, and grows later if the games call for it.
  setFlagsFromString('--semi-space-growth-factor=1');
  setTimeout(() => setFlagsFromString('--semi-space-growth-factor=2'), LOADING_MS).unref();
  // The HTTP parser is WebAssembly. Optimising it takes 20 MB, and Discord's short answers gain nothing by it.
  setFlagsFromString('--no-wasm-tier-up --no-wasm-dynamic-tiering');
}
