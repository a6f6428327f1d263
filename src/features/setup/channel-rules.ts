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

/** Whether games may start only in the channels that are listed as allowed. The server then has a rule of its own. */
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

/** Drops the rules of deleted channels. If every allowed channel is deleted, the server's own rule is dropped too. */
export function withoutDeleted(server: GameChannels): GameChannels {
  const isGone = (id: string): boolean => server.cache.isGone(server.guildId, id);
  const allowed = listed(server, true);
  const hasLostAll = allowed.length > 0 && allowed.every(isGone);
  return without(server, (id) => (id === server.guildId ? hasLostAll : isGone(id)));
}

/** Allows or forbids games in a channel or a whole category. A rule that would change nothing is not kept. */
export function withChannel(server: GameChannels, id: string, isAllowed: boolean): GameChannels {
  // An owner who allows a channel to which no rule applies can only mean "here, and nowhere else".
  const limited = isAllowed && ruleFor(server, id) === undefined ? withRules(server, [server.guildId], false) : server;
  // The new rule replaces the old one, and for a category also those of its channels.
  const cleared = without(limited, (other) => other === id || server.cache.categoryOf(other) === id);
  return isAllowedIn(cleared, id) === isAllowed ? cleared : withRules(cleared, [id], isAllowed);
}

/** Replaces the list of allowed or of forbidden channels. A new list of allowed ones forbids the rest, unless empty. */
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
