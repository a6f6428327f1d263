import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const chores: (() => unknown)[] = [];
let cleaning: Promise<unknown> = Promise.resolve();

/** Runs `chore` when the scenario ends, however it ends. The newest goes first. */
export const defer = (chore: () => unknown): void => void chores.push(chore);

/** A second caller, such as a signal, also waits for the chores that the first has begun. */
export function cleanUp(): Promise<unknown> {
  for (const chore of chores.splice(0).reverse()) cleaning = cleaning.then(chore).catch(console.error);
  return cleaning;
}

export function tempFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'hunch-bench-'));
  defer(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
