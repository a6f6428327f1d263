// What /setup shows: a server's settings, and what stands in their way.
import type { Card, Line, Span } from '../card.ts';
import type { ChannelCache } from './channel-cache.ts';
import { channelList } from './game-channels.ts';
import { FOR_RECAPS, forGamesIn, permissionNames } from './permissions.ts';
import { withMostThatFit } from './render.ts';

export interface Settings {
  guildId: string;
  gameChannels: string[];
  recapChannel?: string;
}

const gamesLine = (listed: string[]): Line => [
  '🎲 ',
  { bold: 'Public games:' },
  ...(listed.length > 0
    ? [' only in ', ...channelList(listed), ` and ${listed.length === 1 ? 'its' : 'their'} threads.`]
    : [' in every channel. /setup allow keeps them to the channels that you name.']),
];

function recapSpans(cache: ChannelCache, { guildId, recapChannel: channel }: Settings): Span[] {
  if (channel === undefined) return [' off. /setup daily with a channel switches it on.'];
  if (cache.isGone(guildId, channel)) return [' its channel has been deleted. Choose another with /setup daily.'];
  return [' in ', { channel }, ', just after midnight UTC, if anyone has played.'];
}

/** One line for all the channels that lack the same. */
function lackLines(cache: ChannelCache, { gameChannels, recapChannel }: Settings): Line[] {
  const needs = new Map<string, bigint[]>(recapChannel === undefined ? [] : [[recapChannel, FOR_RECAPS]]);
  for (const channel of gameChannels) needs.set(channel, forGamesIn(cache.typeOf(channel)));
  const lacking = new Map<string, string[]>();
  for (const [channel, permissions] of needs) {
    const names = permissionNames(cache.lacks(channel, permissions) ?? []);
    if (names !== '') lacking.set(names, [...(lacking.get(names) ?? []), channel]);
  }
  return [...lacking].map(([names, channels]) => ['⚠️ In ', ...channelList(channels), ` I lack ${names}.`]);
}

/** `news` says what has just changed. */
export function setupCard(cache: ChannelCache, settings: Settings, news: Line[]): Card {
  const lacks = lackLines(cache, settings);
  const isSet = settings.gameChannels.length > 0 || settings.recapChannel !== undefined;
  return withMostThatFit(lacks.length, (count) => ({
    lines: [
      ...news.flatMap((line) => [line, '']),
      gamesLine(settings.gameChannels),
      ['📅 ', { bold: 'Daily recap:' }, ...recapSpans(cache, settings)],
      ...lacks.slice(0, count),
      ...(count < lacks.length ? ['⚠️ More is lacking elsewhere, which shows here once those are put right.'] : []),
      ...(isSet && lacks.length === 0 ? [{ small: 'I know of no permission that I lack there.' }] : []),
    ],
  }));
}
