// The display names that players were last seen with, in each server. All are held in memory for a while. One is
// stored along with its player's first result there, and kept up to date from then on.
import { LRUCache } from 'lru-cache';
import type { Monitor } from '../platform/monitor.ts';
import { refreshNames, storedNames, type NameRow } from '../store/queries/names.ts';
import type { Store } from '../store/store.ts';
import type { Sql } from '../store/tables.ts';

const MAX_HELD = 5000;
/** New names are saved together, so that a crowd's first guesses do not each cost a second write. */
const SAVE_AFTER_MS = 1000;
const MAX_SAVED_AT_ONCE = 200;

export type NameOf = (player: string) => string | undefined;

export interface Names {
  /** `isMember` says that the bot is one in that server. Elsewhere nothing is stored. */
  see(guildId: string, player: string, name: string | undefined, isMember: boolean): void;
  /** For names from a channel's history. It has no nicknames, so they replace none that is known. It never rejects. */
  fillIn(guildId: string, names: Map<string, string | undefined>): Promise<void>;
  /** By memory alone. */
  heldIn(guildId: string): NameOf;
  /** By memory, or else by the store. */
  lookUp(db: Sql, guildId: string, players: string[]): Promise<NameOf>;
  /** Call before deleting a player, so that no write of their name comes after that. */
  forget(player: string): Promise<void>;
  /** Saves what is waiting. It never rejects. */
  flush(): Promise<void>;
}

export function createNames(store: Store, monitor: Monitor): Names {
  const held = new LRUCache<string, string>({ max: MAX_HELD });
  const unsaved = new Map<string, NameRow>();
  const keyOf = (guildId: string, player: string): string => `${player} ${guildId}`;
  let timer: NodeJS.Timeout | undefined;
  let saving = Promise.resolve();

  async function saveWaiting(): Promise<void> {
    // In one order, so that two processes do not deadlock.
    const waiting = [...unsaved].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, row]) => row);
    unsaved.clear();
    for (let from = 0; from < waiting.length; from += MAX_SAVED_AT_ONCE)
      await store.write((db) => refreshNames(db, waiting.slice(from, from + MAX_SAVED_AT_ONCE)));
  }

  function flush(): Promise<void> {
    clearTimeout(timer);
    timer = undefined;
    // A name that is lost here is saved with its player's next result.
    saving = saving.then(saveWaiting).catch((error: unknown) => monitor.caught('Could not save names', error));
    return saving;
  }

  const heldIn: Names['heldIn'] = (guildId) => (player) => held.get(keyOf(guildId, player));

  const see: Names['see'] = (guildId, player, name, isMember) => {
    const key = keyOf(guildId, player);
    if (name === undefined || held.get(key) === name) return;
    held.set(key, name);
    if (!isMember || unsaved.size >= MAX_HELD) return;
    unsaved.set(key, { player_id: player, guild_id: guildId, name });
    timer ??= setTimeout(() => void flush(), SAVE_AFTER_MS);
  };

  const lookUp: Names['lookUp'] = async (db, guildId, players) => {
    const stored = await storedNames(db, guildId, players);
    return (player) => heldIn(guildId)(player) ?? stored.get(player);
  };

  return {
    see,
    heldIn,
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
      for (const names of [held, unsaved])
        for (const key of [...names.keys()]) if (key.startsWith(keyOf('', player))) names.delete(key);
      await saving;
    },
  };
}
