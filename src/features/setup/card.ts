// What /setup shows: a server's settings, and what stands in their way.
import type { ChannelCache } from '../../discord/gateway/channel-cache.ts';
import { forGamesIn, permissionNames } from '../../discord/interactions/permissions.ts';
import { withMostThatFit } from '../../discord/render/markdown.ts';
import { languageOf } from '../../i18n/languages.ts';
import type { Card } from '../../view/card.ts';
import { DIVIDER, t, type Line } from '../../view/text.ts';
import { RECAP_PERMISSIONS } from '../daily/recap-schedule.ts';
import { channelList } from './game-channels.ts';

export interface Settings {
  guildId: string;
  gameChannels: string[];
  recapChannel?: string;
  language?: string;
}

const gamesLine = (listed: string[]): Line =>
  listed.length > 0
    ? t('setup.games.listed', { channels: channelList(listed), count: listed.length })
    : t('setup.games.anywhere');

function recapLine(cache: ChannelCache, { guildId, recapChannel: channel }: Settings): Line {
  if (channel === undefined) return t('setup.recap.off');
  if (cache.isGone(guildId, channel)) return t('setup.recap.gone');
  return t('setup.recap.on', { channel: { channel } });
}

const languageLine = ({ language }: Settings): Line =>
  language === undefined
    ? t('setup.language.none')
    : t('setup.language.chosen', { language: languageOf(language).name });

/** The permissions that the bot lacks, with one line for all the channels in which it lacks the same ones. */
function lackLines(cache: ChannelCache, { gameChannels, recapChannel }: Settings): Line[] {
  const needs = new Map<string, bigint[]>(recapChannel === undefined ? [] : [[recapChannel, RECAP_PERMISSIONS]]);
  for (const channel of gameChannels) needs.set(channel, forGamesIn(cache.typeOf(channel)));
  const lacking = new Map<string, { missing: bigint[]; channels: string[] }>();
  for (const [channel, permissions] of needs) {
    const missing = cache.lacks(channel, permissions) ?? [];
    const { channels = [] } = lacking.get(missing.join()) ?? {};
    if (missing.length > 0) lacking.set(missing.join(), { missing, channels: [...channels, channel] });
  }
  return [...lacking.values()].map(({ missing, channels }) =>
    t('setup.lacks', { channels: channelList(channels), permissions: permissionNames(missing) }),
  );
}

/** `changes` say what has just been changed, and `language` is the reader's. */
export function setupCard(cache: ChannelCache, settings: Settings, changes: Line[], language: string): Card {
  const lacks = lackLines(cache, settings);
  const isSet = settings.gameChannels.length > 0 || settings.recapChannel !== undefined;
  return withMostThatFit(lacks.length, language, (count) => ({
    accent: 'blurple',
    title: [t('setup.title')],
    lines: [
      ...changes.flatMap((line) => [line, DIVIDER]),
      gamesLine(settings.gameChannels),
      recapLine(cache, settings),
      languageLine(settings),
      DIVIDER,
      ...lacks.slice(0, count),
      ...(count < lacks.length ? [t('setup.lacksMore')] : []),
      ...(isSet && lacks.length === 0 ? [{ small: t('setup.lacksNothing') }] : []),
    ],
  }));
}
