import { ChannelType, PermissionFlagsBits, SlashCommandChannelOption, SlashCommandStringOption } from 'discord.js';
import type { App, Command } from '../src/discord/interactions/command.ts';
import { described, slashCommand, subcommand } from '../src/discord/interactions/definition.ts';
import type { Request } from '../src/discord/interactions/request.ts';
import { dayOf } from '../src/features/daily/game/daily.ts';
import { setupCard, type Settings } from '../src/features/setup/card.ts';
import {
  addGameChannel,
  gameChannelsOf,
  recapChannelOf,
  removeGameChannel,
  removeRecapChannel,
  serverLanguageOf,
  setRecapChannel,
  setServerLanguage,
} from '../src/features/setup/queries.ts';
import { withStore } from '../src/features/with-store.ts';
import { LANGUAGES } from '../src/i18n/languages.ts';
import type { Sql } from '../src/store/tables.ts';
import { t, type Line, type Phrase } from '../src/view/text.ts';

/** As many as a note can point to. */
const MAX_GAME_CHANNELS = 25;

const { GuildText, GuildAnnouncement, GuildVoice, GuildStageVoice, GuildForum, GuildMedia } = ChannelType;

const channelOption = (about: Phrase): SlashCommandChannelOption =>
  described(new SlashCommandChannelOption(), 'channel', about);

// Each is called by its own name in every language, so that whoever is looking for it can read it.
const languageOption = described(
  new SlashCommandStringOption(),
  'language',
  t('command.setup.whichLanguage'),
).addChoices(LANGUAGES.map(({ name, code }) => ({ name, value: code })));

const gameChannelOption = channelOption(t('command.setup.gameChannel'))
  .addChannelTypes(GuildText, GuildAnnouncement, GuildVoice, GuildStageVoice, GuildForum, GuildMedia)
  .setRequired(true);

/** Discord offers no deleted channel to disallow, so those leave the list here. */
async function settingsOf(db: Sql, app: App, guildId: string): Promise<Settings> {
  const gameChannels: string[] = [];
  for (const channel_id of await gameChannelsOf(db, guildId)) {
    if (app.channels.isGone(guildId, channel_id)) await removeGameChannel(db, { guild_id: guildId, channel_id });
    else gameChannels.push(channel_id);
  }
  const recapChannel = (await recapChannelOf(db, guildId))?.channel_id;
  return { guildId, gameChannels, recapChannel, language: await serverLanguageOf(db, guildId) };
}

async function allow(db: Sql, { guildId, gameChannels }: Settings, channel: string): Promise<Line> {
  if (gameChannels.includes(channel)) return t('setup.allowedAlready', { channel: { channel } });
  if (gameChannels.length >= MAX_GAME_CHANNELS) return t('setup.full', { most: MAX_GAME_CHANNELS });
  await addGameChannel(db, { guild_id: guildId, channel_id: channel });
  return t('setup.allowed', { channel: { channel } });
}

async function disallow(db: Sql, { guildId, gameChannels }: Settings, channel: string): Promise<Line> {
  if (!gameChannels.includes(channel)) return t('setup.notListed', { channel: { channel } });
  await removeGameChannel(db, { guild_id: guildId, channel_id: channel });
  return t('setup.disallowed', { channel: { channel } });
}

/** The first recap is of today, so switching it off and on never posts one twice. */
async function chooseRecap(
  db: Sql,
  { guildId, language }: Request,
  channel: string | undefined,
  now: number,
): Promise<Line> {
  if (channel === undefined) await removeRecapChannel(db, guildId);
  else await setRecapChannel(db, { guild_id: guildId, channel_id: channel, recapped_day: dayOf(now) - 1, language });
  return channel === undefined ? t('setup.recapOff') : t('setup.recapOn', { channel: { channel } });
}

async function chooseLanguage(db: Sql, { guildId }: Request, language: string | undefined): Promise<Line> {
  await setServerLanguage(db, guildId, language);
  return t('setup.languageChanged');
}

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

  async run(request, options, app) {
    const channel = options.text('channel');
    async function change(db: Sql, before: Settings): Promise<Line[]> {
      if (options.subcommand === 'language') return [await chooseLanguage(db, request, options.text('language'))];
      if (options.subcommand === 'daily') return [await chooseRecap(db, request, channel, app.now())];
      if (channel === undefined) return [];
      return [await (options.subcommand === 'allow' ? allow : disallow)(db, before, channel)];
    }
    const saved = await withStore(request, app, () =>
      app.store.write(async (db) => ({
        news: await change(db, await settingsOf(db, app, request.guildId)),
        settings: await settingsOf(db, app, request.guildId),
      })),
    );
    if (!saved) return;
    app.languages.noteServer(request.guildId, saved.settings.language);
    await request.reply.show(setupCard(app.channels, saved.settings, saved.news, request.language), 'ephemeral');
  },
} satisfies Command;
