// Which language each server has chosen, and which each player was last seen with. Both are kept in memory, because
// the bot also has to say in the right language that its database cannot be reached.
import { LRUCache } from 'lru-cache';
import { serverLanguages } from '../../store/queries/settings.ts';
import type { Store } from '../../store/store.ts';

const MAX_PLAYERS = 5000;

export interface Languages {
  ofServer(guildId: string): string | undefined;
  /** Call this with a server's language as it has just been saved. */
  noteServer(guildId: string, language: string | undefined): void;
  /** Reads every server's language again. In a deploy, the other process may have changed one. */
  reload(): Promise<void>;
  /** Discord gives a player's language with each interaction, but not with a typed message. This is the last one. */
  ofPlayer(player: string): string | undefined;
  notePlayer(player: string, language: string): void;
  forgetPlayer(player: string): void;
}

export function createLanguages(store: Store): Languages {
  const players = new LRUCache<string, string>({ max: MAX_PLAYERS });
  let servers = new Map<string, string | undefined>();
  let changes = 0;
  return {
    ofPlayer: (player) => players.peek(player),
    notePlayer: (player, language) => void players.set(player, language),
    forgetPlayer: (player) => void players.delete(player),
    ofServer: (guildId) => servers.get(guildId),

    noteServer(guildId, language) {
      servers.set(guildId, language);
      changes++;
    },

    async reload() {
      const before = changes;
      const rows = await store.read(serverLanguages);
      // If a language was changed during the read, the rows may be older than what is in memory.
      if (changes === before)
        servers = new Map(rows.map(({ guild_id, language }) => [guild_id, language ?? undefined]));
    },
  };
}
