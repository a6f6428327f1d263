// Keeps the stored list of the bot's servers up to date, and regularly deletes the data that has outlived its purpose.
import type { GuildChange, Guilds } from '../../discord/guilds.ts';
import { markPresent, markRemoved, presentServers, sweep } from '../../store/queries/retention.ts';
import type { Needs } from '../services.ts';

const SWEEP_EVERY_MS = 10 * 60_000;

interface Retention {
  onGuildChange(change: GuildChange): void;
  stop(): Promise<void>;
}

export function scheduleRetention(
  { store, languages, clock, monitor }: Needs<'store' | 'languages' | 'clock' | 'monitor'>,
  guilds: Guilds,
): Retention {
  let writes: Promise<unknown> = Promise.resolve();

  /** Runs one write at a time, so that a server's removal and its new invitation cannot overtake each other. */
  function inOrder(work: () => Promise<unknown>): void {
    writes = writes.then(work).catch((error: unknown) => monitor.caught('Could not update the list of servers', error));
  }

  /** The stored list is corrected before each sweep, so that a failed write cannot cost a live server its data. */
  async function correctAndSweep(): Promise<void> {
    const stored = new Set(await store.read(presentServers));
    const joined = guilds.ids().filter((id) => !stored.has(id));
    if (joined.length > 0) await store.write((db) => markPresent(db, joined));
    for (const id of stored) if (guilds.hasLeft(id)) await store.write((db) => markRemoved(db, id, clock.now()));
    await sweep(store, clock.now(), (id) => guilds.hasLeft(id));
    await languages.reload();
  }

  const timer = clock.every(SWEEP_EVERY_MS, () => inOrder(correctAndSweep));
  return {
    onGuildChange(change) {
      if (change.kind === 'listed') inOrder(correctAndSweep);
      if (change.kind === 'joined') inOrder(() => store.write((db) => markPresent(db, [change.guildId])));
      if (change.kind === 'left') inOrder(() => store.write((db) => markRemoved(db, change.guildId, clock.now())));
    },

    async stop() {
      timer.cancel();
      await writes;
    },
  };
}
