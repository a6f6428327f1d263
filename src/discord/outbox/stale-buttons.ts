// Takes the buttons off superseded cards. Nobody waits for that, so it uses only room that nothing else wants.
import { RequestMethod, type APIMessage } from 'discord.js';
import { pauseMs } from '../../platform/retry.ts';
import type { Button } from '../../view/card.ts';
import { readPage } from '../messages/history.ts';
import { sessionIdOn } from '../messages/own-message.ts';
import { render } from '../render/render.ts';
import type { Call, Outcome } from '../rest/api.ts';
import type { Slot } from '../rest/budget.ts';
import { hasNoAnswer, isMessageGone, type Failure, type Try } from '../rest/failure.ts';
import { channelRouteOf, isAlive, originalOf, type Target, type Transport } from '../transport.ts';

const LOOK_EVERY_MS = 100;
const MAX_AT_ONCE = 10;
const MAX_WAITING = 5000;
const MAX_TRIES = 4;
const GIVE_UP_AFTER_MS = 10 * 60_000;

/** If neither its id nor a token is known, the card is looked for between `after` and `before`. */
export interface Chore extends Target {
  sessionId: string;
  after?: string;
  before?: string;
  /** Take the place of its own. */
  buttons?: Button<never>[];
}

/** With no `content`, the text stays as it is. */
const editFor = ({ buttons }: Chore): Omit<Call, 'route'> => ({
  method: RequestMethod.Patch,
  body: { components: render({ lines: [], buttons }).components },
  isLowPriority: true,
});

interface Waiting extends Chore {
  failures: number;
  from: number;
  until: number;
}

export interface Tidier {
  add(chore: Chore): void;
  stop(): void;
}

/** `isBusy` says whether a card is waiting for this channel. */
export function createTidier(transport: Transport, isBusy: (channelId: string) => boolean): Tidier {
  const { api, budget, buckets } = transport;
  const waiting = new Set<Waiting>();
  const underWay = new Set<string>();
  let timer: NodeJS.Timeout | undefined;
  let isStopped = false;

  function wait(chore: Waiting): void {
    if (isStopped || waiting.size >= MAX_WAITING) return;
    waiting.add(chore);
    timer ??= setInterval(look, LOOK_EVERY_MS);
  }

  function add(chore: Chore): void {
    wait({ ...chore, failures: 0, from: 0, until: performance.now() + GIVE_UP_AFTER_MS });
  }

  async function search(chore: Chore, ask: (call: Call) => Promise<Outcome<APIMessage[]>>): Promise<Try> {
    const { channelId, sessionId, after, before } = chore;
    if (after === undefined || before === undefined) return {};
    const page = await readPage(transport, channelId, after, ask);
    for (const message of page.failed ? [] : page.messages) {
      const isOld = BigInt(message.id) < BigInt(before);
      if (isOld && sessionIdOn(message, transport.botId) === sessionId) add({ ...chore, messageId: message.id });
    }
    return page;
  }

  async function byChannel(chore: Chore, slot: Slot): Promise<Try> {
    const ask = <Body>(call: Call): Promise<Outcome<Body>> =>
      slot.spend(() => api.asBot({ ...call, isLowPriority: true }));
    const route = channelRouteOf(chore);
    if (!route) return search(chore, ask);
    const outcome = await ask({ ...editFor(chore), route });
    if (!outcome.failed) buckets.note(chore.channelId, 'edit', outcome.headers, true);
    return outcome;
  }

  function tryAgain(chore: Waiting, failure: Failure): void {
    const failures = chore.failures + Number(failure.failed !== 'held');
    const from = performance.now() + Math.max(failure.retryMs ?? 0, pauseMs('ordinary', failures + 2));
    if (failure.failed === 'gone' && chore.token && !isMessageGone(failure)) wait({ ...chore, token: undefined });
    else if (hasNoAnswer(failure) && failures < MAX_TRIES) wait({ ...chore, failures, from });
  }

  async function start(chore: Waiting, request: Promise<Try>): Promise<void> {
    waiting.delete(chore);
    underWay.add(chore.channelId);
    const tried = await request;
    underWay.delete(chore.channelId);
    if (tried.failed) tryAgain(chore, tried);
  }

  function look(): void {
    let hasBudget = true;
    for (const chore of waiting) {
      const { channelId, token, reach, from, until } = chore;
      if (underWay.size >= MAX_AT_ONCE) break;
      if (performance.now() < from || underWay.has(channelId)) continue;
      if (performance.now() > until) waiting.delete(chore);
      else if (isAlive(transport, token))
        void start(chore, api.byToken({ ...editFor(chore), route: originalOf(transport, token) }));
      else if (reach === 'tokens') waiting.delete(chore);
      else if (hasBudget && !isBusy(channelId) && buckets.hasSpareEdit(channelId)) {
        const slot = budget.spare();
        if (slot) void start(chore, byChannel(chore, slot));
        else hasBudget = false;
      }
    }
    if (waiting.size > 0) return;
    clearInterval(timer);
    timer = undefined;
  }

  return {
    add,
    stop() {
      isStopped = true;
      waiting.clear();
    },
  };
}
