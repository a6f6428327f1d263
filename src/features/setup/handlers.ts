// Handles the subcommands of /setup. Each makes its change, if it has one, and then shows all the server's settings.
import type { Options } from '../../discord/interactions/options.ts';
import type { Request } from '../../discord/interactions/request.ts';
import type { Sql } from '../../store/tables.ts';
import { t, type Line } from '../../view/text.ts';
import { dayOf } from '../daily/game/days.ts';
import type { Needs } from '../services.ts';
import { withStore } from '../with-store.ts';
import { setupCard, type Settings } from './card.ts';
import { addGameChannel, gameChannelsOf, recapChannelOf, removeGameChannel } from './queries.ts';
import { removeRecapChannel, serverLanguageOf, setRecapChannel, setServerLanguage } from './queries.ts';

/** As many channels as one message can list. */
const MAX_GAME_CHANNELS = 25;

/** Reads a server's settings. Discord offers no deleted channel to disallow, so those are taken off the list here. */
async function settingsOf(db: Sql, { channels }: Needs<'channels'>, guildId: string): Promise<Settings> {
  const gameChannels: string[] = [];
  for (const channel_id of await gameChannelsOf(db, guildId)) {
    if (channels.isGone(guildId, channel_id)) await removeGameChannel(db, { guild_id: guildId, channel_id });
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

/** The first recap will be of today, so switching recaps off and on never posts one twice. */
async function chooseRecap(db: Sql, { guildId, language }: Request, now: number, channel?: string): Promise<Line> {
  if (channel === undefined) await removeRecapChannel(db, guildId);
  else await setRecapChannel(db, { guild_id: guildId, channel_id: channel, recapped_day: dayOf(now) - 1, language });
  return channel === undefined ? t('setup.recapOff') : t('setup.recapOn', { channel: { channel } });
}

export async function setUp(
  request: Request,
  needs: Needs<'store' | 'channels' | 'languages' | 'clock' | 'monitor'>,
  options: Options,
): Promise<void> {
  const { guildId, language, reply } = request;
  const channel = options.text('channel');

  /** Returns the lines that say what has changed. */
  async function change(db: Sql, before: Settings): Promise<Line[]> {
    if (options.subcommand === 'language') {
      await setServerLanguage(db, guildId, options.text('language'));
      return [t('setup.languageChanged')];
    }
    if (options.subcommand === 'daily') return [await chooseRecap(db, request, needs.clock.now(), channel)];
    if (channel === undefined) return [];
    return [await (options.subcommand === 'allow' ? allow : disallow)(db, before, channel)];
  }

  const saved = await withStore(request, needs, () =>
    needs.store.write(async (db) => ({
      changes: await change(db, await settingsOf(db, needs, guildId)),
      settings: await settingsOf(db, needs, guildId),
    })),
  );
  if (!saved) return;
  needs.languages.noteServer(guildId, saved.settings.language);
  await reply.show(setupCard(needs.channels, saved.settings, saved.changes, language), 'ephemeral');
}
