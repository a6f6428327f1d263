// The playground's time: its clock, the skips that a person asks for, and the file that carries them over a restart.
import { existsSync } from 'node:fs';
import { readFile, rename, rm, writeFile } from 'node:fs/promises';
import * as z from 'zod';
import type { Sandbox } from '../sandbox/index.ts';
import { createPlaygroundClock, type PlaygroundClock } from './clock.ts';

/** How often the listeners are told of a skip's progress. */
const PROGRESS_MS = 200;

const savedSchema = z.object({ aheadMs: z.int().min(0) });

export interface Time {
  clock: PlaygroundClock;
  isSkipping(): boolean;
  /** Rejects, with a message for the page, if the clock cannot be moved just now. */
  skip(sandbox: Sandbox, ms: number): Promise<void>;
  /** Makes every skip wait for the bot while this function says that it is busy. */
  waitWhile(isBusy: () => boolean): void;
  /** Calls `listener` when a skip starts, goes on and ends. Returns a function that unsubscribes. */
  onSkip(listener: () => void): () => void;
}

const clockFileOf = (database: string): string => `${database}.clock.json`;

/** How far the last run was ahead. Whoever deletes the database gets the real time back with it. */
async function loadAheadMs(database: string): Promise<number> {
  const file = clockFileOf(database);
  if (!existsSync(database)) await rm(file, { force: true });
  if (!existsSync(file)) return 0;
  try {
    return savedSchema.parse(JSON.parse(await readFile(file, 'utf8'))).aheadMs;
  } catch (cause) {
    throw new Error(`${file} cannot be read: delete it and ${database} to start the playground afresh.`, { cause });
  }
}

async function saveAheadMs(database: string, aheadMs: number): Promise<void> {
  const file = clockFileOf(database);
  await writeFile(`${file}.new`, JSON.stringify({ aheadMs }), { flush: true });
  await rename(`${file}.new`, file);
}

/** With the path of the bot's `database`, the time is saved beside it, so that it never goes back behind the data. */
export async function openTime(database?: string): Promise<Time> {
  const clock = createPlaygroundClock(database === undefined ? 0 : await loadAheadMs(database));
  const listeners = new Set<() => void>();
  let isSkipping = false;
  let isBusy = (): boolean => false;

  function tellListeners(): void {
    for (const listener of listeners) listener();
  }

  return {
    clock,
    isSkipping: () => isSkipping,
    waitWhile: (check) => void (isBusy = check),

    async skip(sandbox, ms) {
      if (sandbox.connectedShards().length === 0) throw new Error('The clock can be moved once the bot is online.');
      isSkipping = true;
      tellListeners();
      const progress = setInterval(tellListeners, PROGRESS_MS);
      try {
        // The end of the skip is saved first, since the playground may be killed halfway through.
        if (database !== undefined) await saveAheadMs(database, clock.aheadMs() + ms);
        // discord.js times rate limits by the machine's clock, so a wait of five seconds would last for days of a skip.
        await sandbox.withoutRateLimits(() => clock.skip(ms, isBusy));
      } finally {
        clearInterval(progress);
        isSkipping = false;
        tellListeners();
      }
    },

    onSkip(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}
