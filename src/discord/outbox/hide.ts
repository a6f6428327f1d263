import { setTimeout as sleep } from 'node:timers/promises';
import { RequestMethod, RESTJSONErrorCodes, Routes, type APIMessage } from 'discord.js';
import type { Card } from '../../card.ts';
import type { Placement, Token } from '../../sessions/session.ts';
import { backoffMs, hasCode, type Call, type Failure, type Outcome } from '../api.ts';
import type { Slot } from '../budget.ts';
import { render } from '../render.ts';
import { editTimeOf } from '../reply.ts';
import { callAsBot, isAlive, originalOf, type Transport } from '../transport.ts';

const EDITS_BEFORE_DELETING = 5;
const TIMEOUT_MS = 1500;
const PATIENCE_MS = 10 * 60_000;

/** What stands in place of numbers whose question will not be asked. */
export const COVER: Card = { lines: ['🙈 The numbers are hidden.'] };

/** A message on screen. `token` is set if it is an interaction's reply. */
export interface Target {
  channelId: string;
  reach: Placement['reach'];
  messageId?: string;
  token?: Token;
}

/** `absent` means that the token led to no message and there was no other way to look for one. */
export type Hidden = { editedAt: number } | 'deleted' | 'absent' | 'stuck';

/** After some failed edits it is two deletes to each edit, in case it is the deleting that is refused. */
function callAfter(failures: number, replacement: Card): Omit<Call, 'route'> {
  const timeoutMs = TIMEOUT_MS * (1 + Math.floor(failures / EDITS_BEFORE_DELETING));
  return failures >= EDITS_BEFORE_DELETING && (failures - EDITS_BEFORE_DELETING) % 3 < 2
    ? { method: RequestMethod.Delete, timeoutMs }
    : { method: RequestMethod.Patch, body: render(replacement), timeoutMs };
}

/** Waits as long as is useful, and returns the new count of failures. */
async function afterFailure(failure: Failure, failures: number, hasOtherRoute: boolean): Promise<number> {
  if (!hasOtherRoute) {
    // A refused edit stays refused, as in an archived thread, where deleting is still allowed.
    const isRefused = failure.failed === 'blocked' || failure.failed === 'rejected';
    if (isRefused && failures < EDITS_BEFORE_DELETING) return EDITS_BEFORE_DELETING;
    // The pauses begin short again when the deleting does, and grow only slowly: the numbers are up meanwhile.
    await sleep(backoffMs(failure, (failures % EDITS_BEFORE_DELETING) + Math.floor(failures / EDITS_BEFORE_DELETING)));
  }
  return failures + Number(failure.failed !== 'limited');
}

const isMessageGone = (failure: Failure): boolean =>
  hasCode(failure, RESTJSONErrorCodes.UnknownMessage) || hasCode(failure, RESTJSONErrorCodes.UnknownChannel);

/**
 * Edits the numbers out of a message, by token and by channel in turn, and deletes the message if that keeps failing.
 * `replacement` is asked at each try, since the game may end meanwhile. `booked` spares the first try any wait.
 */
export async function hide(
  transport: Transport,
  target: Target,
  replacement: () => Card,
  booked?: Slot,
): Promise<Hidden> {
  const { channelId, messageId } = target;
  const channelRoute =
    messageId === undefined || target.reach === 'tokens' ? undefined : Routes.channelMessage(channelId, messageId);
  const echo = transport.echoes.expect(messageId ?? '');
  const giveUpAt = Date.now() + PATIENCE_MS;
  let { token } = target;
  let slot = booked;

  async function viaChannel(call: Call): Promise<Outcome<APIMessage>> {
    const outcome = await (slot?.spend(() => transport.api.asBot<APIMessage>(call)) ??
      callAsBot<APIMessage>(transport, 'hide', call));
    slot = undefined;
    if (!outcome.failed && call.method === RequestMethod.Patch)
      transport.buckets.note(channelId, 'edit', outcome.headers);
    return outcome;
  }

  try {
    for (let tries = 0, failures = 0; Date.now() < giveUpAt; tries++) {
      const tokenRoute =
        isAlive(token) && (tries % 2 === 0 || !channelRoute) ? originalOf(transport, token) : undefined;
      const route = tokenRoute ?? channelRoute;
      if (!route) return 'absent';
      const call = { ...callAfter(failures, replacement()), route, echo };
      const outcome = await (tokenRoute ? transport.api.byToken<APIMessage>(call) : viaChannel(call));

      if (!outcome.failed && call.method === RequestMethod.Delete) return 'deleted';
      if (echo.seen) return { editedAt: editTimeOf(echo.seen.message) };
      if (!outcome.failed) return { editedAt: editTimeOf(outcome.body) };
      if (outcome.failed === 'gone') {
        if (isMessageGone(outcome) || !tokenRoute) return 'deleted';
        token = undefined;
        continue;
      }
      if (outcome.failed !== 'limited')
        transport.monitor.fault('discord', 'Could not hide the numbers yet', outcome.error, { channel: channelId });
      failures = await afterFailure(outcome, failures, tokenRoute !== undefined && channelRoute !== undefined);
    }
    return 'stuck';
  } finally {
    echo.forget();
    slot?.cancel();
  }
}
