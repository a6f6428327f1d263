// Remembers who has added the bot to their own apps, so that no card asks them to. Discord has no way to look that up,
// but names the installer in each interaction that their install covers.
import { ApplicationIntegrationType, type APIInteraction } from 'discord.js';
import { LRUCache } from 'lru-cache';

const MAX_INSTALLERS = 5000;

export interface Installers {
  note(interaction: APIInteraction): void;
  has(player: string): boolean;
  forget(player: string): void;
}

export function createInstallers(): Installers {
  const known = new LRUCache<string, true>({ max: MAX_INSTALLERS });
  return {
    note({ authorizing_integration_owners: owners }) {
      const installer = owners[ApplicationIntegrationType.UserInstall];
      if (installer !== undefined) known.set(installer, true);
    },
    has: (player) => known.has(player),
    forget: (player) => void known.delete(player),
  };
}
