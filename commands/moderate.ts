import type { SlashCommandSubcommandBuilder } from 'discord.js';
import { described, slashCommand, subcommand, textOption } from '../src/discord/interactions/definition.ts';
import { moderate, suggestPlayers } from '../src/features/leaderboard/moderate.ts';
import type { Command } from '../src/features/services.ts';
import { t, type Phrase } from '../src/view/text.ts';

// Discord's list for `player` leaves out anyone who has left the server, so `name` offers the names on the boards.
const aboutPlayer = (name: string, about: Phrase): SlashCommandSubcommandBuilder =>
  subcommand(name, about)
    .addUserOption((option) => described(option, 'player', t('command.moderate.player')))
    .addStringOption(textOption('name', t('command.moderate.name'), 100).setAutocomplete(true));

export default {
  definition: slashCommand('moderate', t('command.moderate'))
    .addSubcommand(aboutPlayer('remove', t('command.moderate.remove')))
    .addSubcommand(aboutPlayer('restore', t('command.moderate.restore'))),
  where: { serversOnly: t('moderate.serversOnly') },
  who: { anyOf: ['ManageMessages', 'ManageGuild'] },

  run: (request, options, services) => moderate(request, services, options),
  suggest: (request, options, services) => suggestPlayers(request, services, options),
} satisfies Command;
