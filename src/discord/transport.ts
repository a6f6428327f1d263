import { Routes, type RouteLike } from 'discord.js';
import type { Monitor } from '../monitor.ts';
import type { Token } from '../sessions/session.ts';
import type { Api, Call, Outcome } from './api.ts';
import type { Buckets } from './buckets.ts';
import type { Budget, Claim } from './budget.ts';
import type { ChannelCache } from './channel-cache.ts';
import type { Clock } from './clock.ts';
import type { Echoes } from './echoes.ts';
import type { Failure } from './failure.ts';

/** Discord's 15 minutes, less a margin. */
export const TOKEN_LIFE_MS = 14.5 * 60_000;

/** All that it takes to send something to Discord. */
export interface Transport {
  applicationId: string;
  botId: string;
  api: Api;
  budget: Budget;
  buckets: Buckets;
  echoes: Echoes;
  channels: ChannelCache;
  clock: Clock;
  monitor: Monitor;
  /** Another copy of the bot has answered an interaction first. */
  onRival(): void;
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

export const callAsBot = <Body>(transport: Transport, claim: Claim, call: Call): Promise<Outcome<Body>> =>
  transport.budget.spend(claim, () => transport.api.asBot<Body>(call));
