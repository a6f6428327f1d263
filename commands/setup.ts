import { ChannelType, PermissionFlagsBits, SlashCommandChannelOption, SlashCommandStringOption } from 'discord.js';
import { described, slashCommand, subcommand } from '../src/discord/interactions/definition.ts';
import type { Command } from '../src/features/services.ts';
import { setUp } from '../src/features/setup/handlers.ts';
import { LANGUAGES } from '../src/i18n/languages.ts';
import { t, type Phrase } from '../src/view/text.ts';

const { GuildText, GuildAnnouncement, GuildVoice, GuildStageVoice, GuildForum, GuildMedia } = ChannelType;

const channelOption = (about: Phrase): SlashCommandChannelOption =>
  described(new SlashCommandChannelOption(), 'channel', about);

// A language is called by its own name everywhere, so that whoever is looking for it can read it.
const languageOption = described(
  new SlashCommandStringOption(),
  'language',
  t('command.setup.whichLanguage'),
).addChoices(LANGUAGES.map(({ name, code }) => ({ name, value: code })));

const gameChannelOption = channelOption(t('command.setup.gameChannel'))
  .addChannelTypes(GuildText, GuildAnnouncement, GuildVoice, GuildStageVoice, GuildForum, GuildMedia)
  .setRequired(true);

export default {
  definition: slashCommand('setup', t('command.setup'))
    .setDefaultMemberPermissions(PermissionFlagsBits.ManageGuild)
    .addSubcommand(subcommand('allow', t('command.setup.allow')).addChannelOption(gameChannelOption))
    .addSubcommand(subcommand('disallow', t('command.setup.disallow')).addChannelOption(gameChannelOption))
    .addSubcommand(
      subcommand('daily', t('command.setup.daily')).addChannelOption(
        channelOption(t('command.setup.recapChannel')).addChannelTypes(GuildText, GuildAnnouncement),
      ),
    )
    .addSubcommand(subcommand('language', t('command.setup.language')).addStringOption(languageOption))
    .addSubcommand(subcommand('show', t('command.setup.show'))),
  where: { serversOnly: t('setup.serversOnly') },
  who: { anyOf: ['ManageGuild'] },

  run: (request, options, services) => setUp(request, services, options),
} satisfies Command;
