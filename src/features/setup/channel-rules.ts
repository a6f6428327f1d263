// Where public games may start. The nearest rule decides: the channel's, then its category's, then the server's.
// With no rule at all, they may.
import type { ChannelCache } from '../../discord/gateway/channel-cache.ts';

/** Whether games are allowed, by the id of a channel, a category or the server. The server's rule can only forbid. */
export type ChannelRules = ReadonlyMap<string, boolean>;

/** A server's rules, with what it takes to apply them. */
export interface GameChannels {
  guildId: string;
  rules: ChannelRules;
  cache: Pick<ChannelCache, 'categoryOf' | 'isGone'>;
}

/** The channels and categories that have a rule of this kind. */
export const listed = ({ guildId, rules }: GameChannels, isAllowed: boolean): string[] =>
  [...rules.keys()].filter((id) => id !== guildId && rules.get(id) === isAllowed);

/** Whether games are kept to the channels that are listed as allowed, which is what the server's own rule says. */
export const isLimited = ({ guildId, rules }: GameChannels): boolean => rules.has(guildId);

/** What the nearest rule says of a channel or a category. Undefined if no rule applies. */
const ruleFor = ({ guildId, rules, cache }: GameChannels, id: string): boolean | undefined =>
  rules.get(id) ?? rules.get(cache.categoryOf(id) ?? guildId) ?? rules.get(guildId);

export const isAllowedIn = (server: GameChannels, id: string): boolean => ruleFor(server, id) ?? true;

const without = (server: GameChannels, isDropped: (id: string) => boolean): GameChannels => ({
  ...server,
  rules: new Map([...server.rules].filter(([id]) => !isDropped(id))),
});

const withRules = (server: GameChannels, ids: string[], isAllowed: boolean): GameChannels => ({
  ...server,
  rules: new Map([...server.rules, ...ids.map((id) => [id, isAllowed] as const)]),
});

/** Drops the rules of deleted channels. If every game channel was deleted, games are no longer kept to them. */
export function withoutDeleted(server: GameChannels): GameChannels {
  const isGone = (id: string): boolean => server.cache.isGone(server.guildId, id);
  const allowed = listed(server, true);
  const hasLostAll = allowed.length > 0 && allowed.every(isGone);
  return without(server, (id) => (id === server.guildId ? hasLostAll : isGone(id)));
}

/** Lets games into a channel or a whole category, or keeps them out. */
export function withChannel(server: GameChannels, id: string, isAllowed: boolean): GameChannels {
  // Allowing a channel where games are allowed anyway can only mean that they are to be kept there.
  const limited = isAllowed && ruleFor(server, id) === undefined ? withRules(server, [server.guildId], false) : server;
  const cleared = without(limited, (other) => other === id || server.cache.categoryOf(other) === id);
  return isAllowedIn(cleared, id) === isAllowed ? cleared : withRules(cleared, [id], isAllowed);
}

/** Replaces one of the two lists. Games are kept to the allowed channels if there are any, and otherwise they are not. */
export function withList(server: GameChannels, ids: string[], isAllowed: boolean): GameChannels {
  const replaced = withRules(
    without(server, (id) => listed(server, isAllowed).includes(id)),
    ids,
    isAllowed,
  );
  if (!isAllowed) return replaced;
  return ids.length > 0
    ? withRules(replaced, [server.guildId], false)
    : without(replaced, (id) => id === server.guildId);
}
