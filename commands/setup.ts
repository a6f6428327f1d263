import { ChannelType, PermissionFlagsBits, SlashCommandBuilder, SlashCommandChannelOption } from 'discord.js';
import type { Line, Span } from '../src/card.ts';
import type { App, Command } from '../src/discord/command.ts';
import { subcommand } from '../src/discord/game-command.ts';
import { setupCard, type Settings } from '../src/discord/setup-card.ts';
import { withStore } from '../src/discord/stored.ts';
import { dayOf } from '../src/games/daily.ts';
import { addGameChannel, gameChannelsOf, recapChannelOf, removeGameChannel } from '../src/store/setup.ts';
import { removeRecapChannel, setRecapChannel } from '../src/store/setup.ts';
import type { Sql } from '../src/store/tables.ts';

/** As many as a note can point to. */
const MOST_GAME_CHANNELS = 25;

const { GuildText, GuildAnnouncement, GuildVoice, GuildStageVoice, GuildForum, GuildMedia } = ChannelType;

const WORDS = {
  allowed: (channel: string): Span[] => ['✅ ', { channel }, ' is a game channel now.'],
  allowedAlready: (channel: string): Span[] => [{ channel }, ' is a game channel already.'],
  full: `The list is full, with ${MOST_GAME_CHANNELS} game channels. Take one off with /setup disallow.`,
  disallowed: (channel: string): Span[] => [
    '✅ ',
    { channel },
    ' is off the list. A game that is running there goes on.',
  ],
  notListed: (channel: string): Span[] => [
    { channel },
    ' is not on the list of game channels, so nothing has changed.',
  ],
  recapOn: (channel: string): Span[] => ['✅ The recap goes to ', { channel }, '.'],
  recapOff: '✅ The recap is off.',
};

const channelOption = (description: string): SlashCommandChannelOption =>
  new SlashCommandChannelOption().setName('channel').setDescription(description);

const gameChannelOption = channelOption('Which channel. Its threads go with it')
  .addChannelTypes(GuildText, GuildAnnouncement, GuildVoice, GuildStageVoice, GuildForum, GuildMedia)
  .setRequired(true);

/** Discord offers no deleted channel to disallow, so those leave the list here. */
async function settingsOf(db: Sql, app: App, guildId: string): Promise<Settings> {
  const gameChannels: string[] = [];
  for (const channel_id of await gameChannelsOf(db, guildId)) {
    if (app.transport.channels.isGone(guildId, channel_id))
      await removeGameChannel(db, { guild_id: guildId, channel_id });
    else gameChannels.push(channel_id);
  }
  return { guildId, gameChannels, recapChannel: (await recapChannelOf(db, guildId))?.channel_id };
}

async function allow(db: Sql, { guildId, gameChannels }: Settings, channel: string): Promise<Line> {
  if (gameChannels.includes(channel)) return WORDS.allowedAlready(channel);
  if (gameChannels.length >= MOST_GAME_CHANNELS) return WORDS.full;
  await addGameChannel(db, { guild_id: guildId, channel_id: channel });
  return WORDS.allowed(channel);
}

async function disallow(db: Sql, { guildId, gameChannels }: Settings, channel: string): Promise<Line> {
  if (!gameChannels.includes(channel)) return WORDS.notListed(channel);
  await removeGameChannel(db, { guild_id: guildId, channel_id: channel });
  return WORDS.disallowed(channel);
}

/** The first recap is of today, so switching it off and on never posts one twice. */
async function chooseRecap(db: Sql, { guildId }: Settings, channel: string | undefined, now: number): Promise<Line> {
  if (channel === undefined) await removeRecapChannel(db, guildId);
  else await setRecapChannel(db, { guild_id: guildId, channel_id: channel, recapped_day: dayOf(now) - 1 });
  return channel === undefined ? WORDS.recapOff : WORDS.recapOn(channel);
}

export default {
  definition: new SlashCommandBuilder()
    .setName('setup')
    .setDescription("Choose where games are played, and where the daily's recap goes")
    .setDefaultMemberPermissions(PermissionFlagsBits.ManageGuild)
    .addSubcommand(
      subcommand('allow', 'Add a game channel. Once there is one, public games start only in those').addChannelOption(
        gameChannelOption,
      ),
    )
    .addSubcommand(
      subcommand('disallow', 'Take a channel off the list of game channels').addChannelOption(gameChannelOption),
    )
    .addSubcommand(
      subcommand('daily', "Choose where the daily's recap goes, or switch it off").addChannelOption(
        channelOption('Where it goes (leave this out to switch it off)').addChannelTypes(GuildText, GuildAnnouncement),
      ),
    )
    .addSubcommand(subcommand('show', 'See the settings, and any permission that I lack in their channels')),
  where: { serversOnly: 'Each server has its own settings, so use that there.' },
  who: { anyOf: ['Manage Server'] },

  async run(request, options, app) {
    const channel = options.text('channel');
    async function change(db: Sql, before: Settings): Promise<Line[]> {
      if (options.subcommand === 'daily') return [await chooseRecap(db, before, channel, app.now())];
      if (channel === undefined) return [];
      return [await (options.subcommand === 'allow' ? allow : disallow)(db, before, channel)];
    }
    const card = await withStore(request, app, () =>
      app.store.write(async (db) => {
        const news = await change(db, await settingsOf(db, app, request.guildId));
        return setupCard(app.transport.channels, await settingsOf(db, app, request.guildId), news);
      }),
    );
    if (card) await request.reply.show(card, 'player');
  },
} satisfies Command;
