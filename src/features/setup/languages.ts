// Which language each server has chosen, and which each player was last seen with. Both are held in memory, since a
// note that the database is away has to be worded too.
import { LRUCache } from 'lru-cache';
import { serverLanguages } from './queries.ts';
import type { Store } from '../../store/store.ts';

const MAX_PLAYERS = 5000;

export interface Languages {
  ofServer(guildId: string): string | undefined;
  /** Call with what the store has just said of a server. */
  noteServer(guildId: string, language: string | undefined): void;
  /** Reads every server's again. In a deploy, the other process may have changed one. */
  reload(): Promise<void>;
  /** By player. Discord gives a language with each command and press, but none with a typed message. */
  lastSeen: LRUCache<string, string>;
}

export function createLanguages(store: Store): Languages {
  let servers = new Map<string, string | undefined>();
  let changes = 0;
  return {
    lastSeen: new LRUCache({ max: MAX_PLAYERS }),
    ofServer: (guildId) => servers.get(guildId),

    noteServer(guildId, language) {
      servers.set(guildId, language);
      changes++;
    },

    async reload() {
      const before = changes;
      const rows = await store.read(serverLanguages);
      // Otherwise they may be older than what is held.
      if (changes === before) servers = new Map(rows.map(({ guild_id, language }) => [guild_id, language]));
    },
  };
}
