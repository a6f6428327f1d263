import type { SlashCommandSubcommandBuilder } from 'discord.js';
import { say, type Phrase, type Span } from '../src/card.ts';
import type { Command } from '../src/discord/command.ts';
import { described, slashCommand, subcommand } from '../src/discord/definition.ts';
import { withStore } from '../src/discord/stored.ts';
import { unhashBan } from '../src/store/bans.ts';
import { setBanned } from '../src/store/standings.ts';

function outcomeOf(removes: boolean, isChange: boolean, player: Span): Phrase {
  if (removes) return isChange ? say('moderate.removed', { player }) : say('moderate.removedAlready', { player });
  return isChange ? say('moderate.restored', { player }) : say('moderate.notRemoved', { player });
}

const aboutPlayer = (name: string, about: Phrase): SlashCommandSubcommandBuilder =>
  subcommand(name, about).addUserOption((option) =>
    described(option, 'player', say('command.moderate.player')).setRequired(true),
  );

export default {
  definition: slashCommand('moderate', say('command.moderate'))
    .addSubcommand(aboutPlayer('remove', say('command.moderate.remove')))
    .addSubcommand(aboutPlayer('restore', say('command.moderate.restore'))),
  where: { serversOnly: say('moderate.serversOnly') },
  who: { anyOf: ['ManageMessages', 'ManageGuild'] },

  async run(request, options, app) {
    const player = options.text('player') ?? '';
    const ban = { guild_id: request.guildId, player_id: player };
    const removes = options.subcommand === 'remove';
    await withStore(request, app, async () => {
      const isChange = await app.store.write(async (db) => {
        await unhashBan(db, app.store, ban);
        return setBanned(db, ban, removes);
      });
      request.tell(outcomeOf(removes, isChange, { player }));
    });
  },
} satisfies Command;
