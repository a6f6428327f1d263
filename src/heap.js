import { setTimeout } from 'node:timers';
import { setFlagsFromString } from 'node:v8';

const LOADING_MS = 10_000;

/**
 * V8 takes loading for heavy work, and grows its space for new objects by 30 MB that an idle bot never gives back. So
 * that space stays as it is at first, and grows later if the games call for it.
 */
export function keepHeapSmall() {
  setFlagsFromString('--semi-space-growth-factor=1');
  setTimeout(() => setFlagsFromString('--semi-space-growth-factor=2'), LOADING_MS).unref();
}
