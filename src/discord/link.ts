import { setTimeout as sleep } from 'node:timers/promises';
import { Routes, type RouteLike } from 'discord.js';
import type { Monitor } from '../monitor.ts';
import type { Token } from '../sessions/session.ts';
import { backoffMs, hasNoAnswer, type Api, type Call, type Outcome } from './api.ts';
import type { Budget, Urgency } from './budget.ts';
import type { Sightings } from './sightings.ts';

/** Discord's 15 minutes, less a margin. */
const TOKEN_LIFE_MS = 14.5 * 60_000;
const TRIES = 6;

/** All that it takes to send something to Discord. */
export interface Link {
  applicationId: string;
  api: Api;
  budget: Budget;
  sightings: Sightings;
  monitor: Monitor;
}

export const isAlive = (token: Token | undefined): token is Token =>
  token !== undefined && Date.now() < token.issuedAt + TOKEN_LIFE_MS;

export const originalOf = (link: Link, token: Token): RouteLike =>
  Routes.webhookMessage(link.applicationId, token.value);

/** Repeats a request that is safe to repeat until Discord gives a real answer, or for a few seconds. */
export async function insist<Body>(attempt: () => Promise<Outcome<Body>>): Promise<Outcome<Body>> {
  for (let failures = 0; ; failures++) {
    const outcome = await attempt();
    if (!outcome.failed || !hasNoAnswer(outcome) || failures + 1 === TRIES) return outcome;
    await sleep(backoffMs(outcome, failures));
  }
}

export const callAsBot = <Body>(link: Link, urgency: Urgency, call: Call): Promise<Outcome<Body>> =>
  link.budget.spend(urgency, () => link.api.asBot<Body>(call));
