import * as z from 'zod';

/**
 * Where a game is played. That decides which other games it blocks, who sees its cards, and how they can be sent.
 *
 * An interaction's token lets the bot answer that interaction, and edit the answer for 15 minutes. The channel route
 * lets it post and edit at any time, but only in a channel of its own, and never for one player's eyes alone.
 */
export const placement = z.enum([
  /** The channel's one public game. */
  'channel',
  /** The same where the bot is no member, and so has only interaction tokens. */
  'userInstall',
  /** A player's one private game in a channel, on ephemeral cards. */
  'private',
  /** A public game that is played only by the buttons on its own card, so a channel can have any number of them. */
  'ownCard',
  /** The same where the bot may not post, and so has only interaction tokens. */
  'ownCardByToken',
  /** The same on an ephemeral card. */
  'ownPrivateCard',
]);
export type Placement = z.infer<typeof placement>;

/** Who sees a message: everyone in its channel, or only the player whose interaction it answers. */
export type Visibility = 'public' | 'ephemeral';

export const visibilityOf = (where: Placement): Visibility =>
  where === 'private' || where === 'ownPrivateCard' ? 'ephemeral' : 'public';

/** Whether the bot can post and edit the game's cards without an interaction's token. */
export const hasChannelRoute = (where: Placement): boolean => where === 'channel' || where === 'ownCard';

/** Whether the game keeps other public games out of its channel. */
export const occupiesChannel = (where: Placement): boolean => where === 'channel' || where === 'userInstall';

/** Whether the game blocks no other, and can only be found by its id. */
export const isOnOwnCard = (where: Placement): boolean => !occupiesChannel(where) && where !== 'private';

/** The key of a player's private game. It includes the channel, so that all of a game happens on one shard. */
export const privateKey = (channelId: string, player: string): string => `${channelId}:${player}`;

/** The key under which a game is stored and found. Two games with the same key cannot run at the same time. */
export function keyOf(game: { placement: Placement; id: string; channelId: string; owner: string }): string {
  if (isOnOwnCard(game.placement)) return game.id;
  return game.placement === 'private' ? privateKey(game.channelId, game.owner) : game.channelId;
}
