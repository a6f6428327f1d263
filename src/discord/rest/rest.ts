import type { Clock } from '../../platform/clock.ts';
import type { Api, Outcome } from './api.ts';
import type { Call } from './call.ts';
import { createBuckets, type Buckets } from './buckets.ts';
import { createBudget, type Budget, type Claim } from './budget.ts';

/** Discord's HTTP API, together with what is known of its rate limits. */
export interface Rest {
  api: Api;
  /** The global rate limit. */
  budget: Budget;
  /** Each channel's rate limit buckets. */
  buckets: Buckets;
}

/** `share` is this process's part of the bot's shards, from 0 to 1. */
export const createRest = (api: Api, share: number, clock: Clock): Rest => ({
  api,
  budget: createBudget(share, clock),
  buckets: createBuckets(clock),
});

/** Makes one try at a request with the bot's token, as soon as the global rate limit allows it. */
export const callAsBot = <Body>(
  { api, budget }: Pick<Rest, 'api' | 'budget'>,
  claim: Claim,
  call: Call,
): Promise<Outcome<Body>> => budget.spend(claim, () => api.asBot<Body>(call));
