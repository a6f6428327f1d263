// Undoes what a scenario has set up: processes, servers and temporary folders.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const cleanups: (() => unknown)[] = [];
let cleaning: Promise<unknown> = Promise.resolve();

/** Runs `cleanup` when the scenario ends, however it ends. The newest goes first. */
export const defer = (cleanup: () => unknown): void => void cleanups.push(cleanup);

/** A second caller, such as a signal, also waits for the cleanups that the first has begun. */
export function cleanUp(): Promise<unknown> {
  for (const cleanup of cleanups.splice(0).reverse()) cleaning = cleaning.then(cleanup).catch(console.error);
  return cleaning;
}

export function tempFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'hunch-bench-'));
  defer(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
