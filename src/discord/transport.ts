import { setTimeout as sleep } from 'node:timers/promises';
import { Routes, type RouteLike } from 'discord.js';
import type { Monitor } from '../monitor.ts';
import type { Token } from '../sessions/session.ts';
import { backoffMs, hasNoAnswer, type Api, type Call, type Outcome } from './api.ts';
import type { Buckets } from './buckets.ts';
import type { Budget, Urgency } from './budget.ts';
import type { Echoes } from './echoes.ts';

/** Discord's 15 minutes, less a margin. */
const TOKEN_LIFE_MS = 14.5 * 60_000;
const TRIES = 6;

/** All that it takes to send something to Discord. */
export interface Transport {
  applicationId: string;
  api: Api;
  budget: Budget;
  buckets: Buckets;
  echoes: Echoes;
  /** By what the gateway has said of permissions. Undefined for a channel that it has not mentioned. */
  mayPost: (channelId: string) => boolean | undefined;
  monitor: Monitor;
}

export const isAlive = (token: Token | undefined): token is Token =>
  token !== undefined && Date.now() < token.issuedAt + TOKEN_LIFE_MS;

export const originalOf = (transport: Transport, token: Token): RouteLike =>
  Routes.webhookMessage(transport.applicationId, token.value);

/** Repeats a request that is safe to repeat until Discord gives a real answer, or for a few seconds. */
export async function retry<Body>(attempt: () => Promise<Outcome<Body>>): Promise<Outcome<Body>> {
  for (let failures = 0; ; failures++) {
    const outcome = await attempt();
    if (!outcome.failed || !hasNoAnswer(outcome) || failures + 1 === TRIES) return outcome;
    await sleep(backoffMs(outcome, failures));
  }
}

export const callAsBot = <Body>(transport: Transport, urgency: Urgency, call: Call): Promise<Outcome<Body>> =>
  transport.budget.spend(urgency, () => transport.api.asBot<Body>(call));
