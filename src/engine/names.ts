// The display names that players were last seen with, in each server, so that no card ever has to fetch a user. Recent
// names are cached. A name is stored along with its player's first result in a server, and kept up to date from then on.
import { LRUCache } from 'lru-cache';
import type { Clock, Timer } from '../platform/clock.ts';
import type { Monitor } from '../platform/monitor.ts';
import { refreshNames, storedNames, type NameRow } from '../store/queries/names.ts';
import type { Store } from '../store/store.ts';
import type { Sql } from '../store/tables.ts';

const MAX_CACHED = 5000;
/** New names are saved in batches, so that the first guesses of a crowd do not each cost a second write. */
const SAVE_AFTER_MS = 1000;
const MAX_SAVED_AT_ONCE = 200;

export type NameOf = (player: string) => string | undefined;

export interface Names {
  /** Notes the name that a player has now. It is only ever stored if the bot is a member of that server. */
  see(guildId: string, player: string, name: string | undefined, isBotMember: boolean): void;
  /** Notes names from a channel's history, unless they are known: those lack nicknames. It never rejects. */
  fillIn(guildId: string, names: Map<string, string | undefined>): Promise<void>;
  /** The names in the cache alone. */
  cachedIn(guildId: string): NameOf;
  /** The names of these players, from the cache or else from the database. */
  lookUp(db: Sql, guildId: string, players: string[]): Promise<NameOf>;
  /** Call this before deleting a player's data, so that no write of their name comes after the deletion. */
  forget(player: string): Promise<void>;
  /** Saves the names that are waiting. It never rejects. */
  flush(): Promise<void>;
}

const cacheKey = (guildId: string, player: string): string => `${player} ${guildId}`;

export function createNames(store: Store, monitor: Monitor, clock: Clock): Names {
  const cache = new LRUCache<string, string>({ max: MAX_CACHED });
  const unsaved = new Map<string, NameRow>();
  let timer: Timer | undefined;
  let saving = Promise.resolve();

  async function saveWaiting(): Promise<void> {
    // Every process writes rows in the same order, so that two cannot deadlock.
    const waiting = [...unsaved].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, row]) => row);
    unsaved.clear();
    for (let from = 0; from < waiting.length; from += MAX_SAVED_AT_ONCE)
      await store.write((db) => refreshNames(db, waiting.slice(from, from + MAX_SAVED_AT_ONCE)));
  }

  function flush(): Promise<void> {
    timer?.cancel();
    timer = undefined;
    // A name that is lost here is saved with its player's next result.
    saving = saving.then(saveWaiting).catch((error: unknown) => monitor.caught('Could not save names', error));
    return saving;
  }

  const cachedIn: Names['cachedIn'] = (guildId) => (player) => cache.get(cacheKey(guildId, player));

  const see: Names['see'] = (guildId, player, name, isBotMember) => {
    const key = cacheKey(guildId, player);
    if (name === undefined || cache.get(key) === name) return;
    cache.set(key, name);
    if (!isBotMember || unsaved.size >= MAX_CACHED) return;
    unsaved.set(key, { player_id: player, guild_id: guildId, name });
    timer ??= clock.after(SAVE_AFTER_MS, () => void flush());
  };

  const lookUp: Names['lookUp'] = async (db, guildId, players) => {
    const stored = await storedNames(db, guildId, players);
    return (player) => cachedIn(guildId)(player) ?? stored.get(player);
  };

  return {
    see,
    cachedIn,
    lookUp,
    flush,

    async fillIn(guildId, names) {
      try {
        const nameOf = await store.read((db) => lookUp(db, guildId, [...names.keys()]));
        for (const [player, name] of names) if (nameOf(player) === undefined) see(guildId, player, name, true);
      } catch (error) {
        monitor.caught('Could not look up names', error);
      }
    },

    async forget(player) {
      for (const names of [cache, unsaved])
        for (const key of [...names.keys()]) if (key.startsWith(cacheKey('', player))) names.delete(key);
      await saving;
    },
  };
}
