import { Routes, type RouteLike } from 'discord.js';
import { hasChannelRoute, isOnOwnCard, occupiesChannel, visibilityOf, type Placement } from '../engine/placement.ts';
import type { Outgoing } from '../engine/ports/outbox.ts';
import type { MessageRef, Token } from '../engine/ports/reply.ts';
import type { Monitor } from '../platform/monitor.ts';
import type { LocalizedCard } from '../view/card.ts';
import type { DiscordClock } from './clock.ts';
import type { ChannelCache } from './gateway/channel-cache.ts';
import type { Echoes } from './messages/echoes.ts';
import type { Tails } from './messages/tails.ts';
import type { Api } from './rest/api.ts';
import type { Buckets } from './rest/buckets.ts';
import type { Budget } from './rest/budget.ts';
import type { Failure } from './rest/failure.ts';

/** Discord's 15 minutes, less a margin. */
export const TOKEN_LIFE_MS = 14.5 * 60_000;

/** A message on screen. */
export interface Target extends MessageRef {
  reach: 'channel' | 'tokens';
  channelId: string;
}

/** Repairs a message on which an edit that got no answer lands after newer ones. */
export interface LateEdits {
  /** Call after each try at putting a card on an existing message. */
  noteEdit(target: Target, card: LocalizedCard, failure?: Failure): void;
  /** Call if an edit with this card may still be on its way to the message. */
  watchFor(target: Target, card: LocalizedCard): void;
  /** Takes over the messages that an earlier process was watching. */
  load(): Promise<void>;
  /** Resolves when all that the next process needs to know is saved. */
  flush(): Promise<void>;
}

/** All that it takes to send something to Discord. */
export interface Transport {
  applicationId: string;
  botId: string;
  api: Api;
  budget: Budget;
  buckets: Buckets;
  echoes: Echoes;
  channels: ChannelCache;
  tails: Tails;
  clock: DiscordClock;
  monitor: Monitor;
  lateEdits: LateEdits;
  /** Another copy of the bot has answered an interaction first. */
  onDuplicateInstance(): void;
}

export const isAlive = ({ clock }: Transport, token: Token | undefined): token is Token =>
  token !== undefined && clock.now() < token.issuedAt + TOKEN_LIFE_MS;

/** How often a channel is tried all the same while `isBarred`, in case the cache has missed a change. */
export const BARRED_RETRY_MS = 60_000;

/** Whether the cached permissions explain a refusal. Looking at them is free, while each refused try counts towards a ban. */
export const isBarred = ({ channels }: Transport, channelId: string, failure?: Failure): boolean =>
  failure?.failed === 'blocked' && channels.mayPost(channelId) === false;

export const originalOf = (transport: Transport, token: Token): RouteLike =>
  Routes.webhookMessage(transport.applicationId, token.value);

/** Undefined for a message that only its token leads to. */
export const channelRouteOf = ({ channelId, messageId, reach }: Target): RouteLike | undefined =>
  messageId === undefined || reach === 'tokens' ? undefined : Routes.channelMessage(channelId, messageId);

/** A card in the outbox. */
export interface Queued extends Outgoing {
  holds: 'channel' | 'place' | 'card';
  seenBy: 'channel' | 'player';
  reach: 'channel' | 'tokens';
}

export const traitsOf = (where: Placement): Pick<Queued, 'holds' | 'seenBy' | 'reach'> => ({
  holds: occupiesChannel(where) ? 'channel' : isOnOwnCard(where) ? 'card' : 'place',
  seenBy: visibilityOf(where) === 'public' ? 'channel' : 'player',
  reach: hasChannelRoute(where) ? 'channel' : 'tokens',
});
