import { RequestMethod, type APIMessage, type RouteLike } from 'discord.js';
import { bringBackButton } from '../../engine/buttons.ts';
import { retry } from '../../platform/retry.ts';
import type { LocalizedCard } from '../../view/card.ts';
import { localize } from '../../view/localize.ts';
import { t } from '../../view/text.ts';
import { editTimeOf } from '../interactions/reply.ts';
import { render, renderText } from '../render/render.ts';
import { TIMEOUT_MS, type Call, type Outcome } from '../rest/api.ts';
import type { Slot } from '../rest/budget.ts';
import { hasNoAnswer, held, isMessageGone, isWorthLogging, type Failure } from '../rest/failure.ts';
import { callAsBot } from '../rest/rest.ts';
import {
  BARRED_RETRY_MS,
  channelRouteOf,
  isAlive,
  isBarred,
  originalOf,
  type Queued,
  type Target,
  type Transport,
} from '../transport.ts';

const EDITS_BEFORE_DELETING = 5;
const FIRST_TIMEOUT_MS = 1500;
/** How long Discord may refuse outright. An outage is waited out, however long it is. */
const GIVE_UP_AFTER_MS = 10 * 60_000;

/** What stands in place of numbers whose question will not be asked. */
export const COVER_LINE = t('memory.cover');

/** Without the channel no card may follow it, so it has a button that brings one. */
export const coverFor = ({ reach, sessionId, card }: Queued): LocalizedCard =>
  localize(
    { lines: [COVER_LINE], ...(reach === 'tokens' && { buttons: [bringBackButton(sessionId)] }) },
    card.language,
  );

/** `absent` means that the token led to no message and there was no other way to look for one. */
export type Hidden = { editedAt: number } | 'deleted' | 'absent' | 'stuck';

/** One way to get rid of the numbers. Each has limits of its own, so one that has to wait holds up no other. */
interface Way {
  method: RequestMethod;
  by: 'token' | 'channel';
  failure?: Failure;
  failedAt: number;
}

const isEdit = ({ method }: Way): boolean => method === RequestMethod.Patch;
const isRefused = ({ failure }: Way): boolean => failure !== undefined && !hasNoAnswer(failure);

/**
 * Edits the numbers out of a message, by token and by channel in turn, and deletes the message if that keeps failing.
 * `replacement` is asked at each try, since the game may end meanwhile. `booked` spares the first try any wait.
 */
export async function hide(
  transport: Transport,
  target: Target,
  replacement: () => LocalizedCard,
  booked?: Slot,
): Promise<Hidden> {
  const { channelId, messageId } = target;
  const channelRoute = channelRouteOf(target);
  const ways = [RequestMethod.Patch, RequestMethod.Delete].flatMap((method) =>
    (['token', 'channel'] as const).map((by): Way => ({ method, by, failedAt: 0 })),
  );
  const echo = transport.echoes.expect(messageId ?? '', (content) => content === renderText(replacement()));
  const giveUpAt = performance.now() + GIVE_UP_AFTER_MS;
  let { token } = target;
  let slot = booked;
  let failures = 0;

  const routeOf = ({ by }: Way): RouteLike | undefined =>
    by === 'channel' ? channelRoute : isAlive(transport, token) ? originalOf(transport, token) : undefined;

  function openWays(): Way[] {
    const routed = ways.filter(routeOf);
    const edits = routed.filter(isEdit);
    // A refused edit stays refused, as in an archived thread, where deleting is still allowed.
    return failures >= EDITS_BEFORE_DELETING || edits.every(isRefused) ? routed : edits;
  }

  const waitMs = ({ failure, failedAt }: Way): number => failedAt + (failure?.retryMs ?? 0) - performance.now();

  const isWorthTrying = (way: Way): boolean =>
    openWays().includes(way) &&
    waitMs(way) <= 0 &&
    !(isBarred(transport, channelId, way.failure) && performance.now() < way.failedAt + BARRED_RETRY_MS);

  async function viaChannel(call: Call): Promise<Outcome<APIMessage>> {
    const outcome = await (slot?.spend(() => transport.api.asBot<APIMessage>(call)) ??
      callAsBot<APIMessage>(transport, { priority: 'hide', by: '' }, call));
    slot = undefined;
    if (!outcome.failed && call.method === RequestMethod.Patch)
      transport.buckets.note(channelId, 'edit', outcome.headers);
    return outcome;
  }

  /** Undefined if the numbers may still be up. */
  async function take(way: Way, route: RouteLike): Promise<Hidden | undefined> {
    const timeoutMs = Math.min(FIRST_TIMEOUT_MS * (1 + Math.floor(failures / EDITS_BEFORE_DELETING)), TIMEOUT_MS);
    const card = replacement();
    const call = { method: way.method, route, body: isEdit(way) ? render(card) : undefined, timeoutMs, echo };
    const outcome = await (way.by === 'token' ? transport.api.byToken<APIMessage>(call) : viaChannel(call));
    if (isEdit(way))
      transport.lateEdits.noteEdit({ ...target, token }, card, outcome.failed && !echo.seen ? outcome : undefined);

    if (!outcome.failed && !isEdit(way)) return 'deleted';
    if (echo.seen) return { editedAt: editTimeOf(transport.clock, echo.seen.message) };
    if (!outcome.failed) return { editedAt: editTimeOf(transport.clock, outcome.body) };
    if (isMessageGone(outcome)) return 'deleted';
    if (outcome.failed === 'gone' && way.by === 'token') token = undefined;
    else if (isWorthLogging(outcome) && failures++ === 0)
      transport.monitor.fault('discord', 'Could not hide the numbers yet', outcome.error, { channel: channelId });
    Object.assign(way, { failure: outcome, failedAt: performance.now() });
    return undefined;
  }

  async function tryEachWay(): Promise<{ failed?: undefined; hidden: Hidden } | Failure> {
    for (const way of ways) {
      const route = isWorthTrying(way) && routeOf(way);
      const hidden = route && (await take(way, route));
      if (hidden) return { hidden };
    }
    const open = openWays();
    if (open.length === 0) return { hidden: 'absent' };
    if (open.every(isRefused) && performance.now() > giveUpAt) return { hidden: 'stuck' };
    const failure = open.find((way) => way.failure && way.failure.failed !== 'held')?.failure ?? held(0);
    return { ...failure, retryMs: Math.min(...open.map(waitMs)) };
  }

  try {
    const result = await retry(tryEachWay, { repeats: () => true, pace: 'urgent' });
    return result.failed ? 'stuck' : result.hidden;
  } finally {
    echo.forget();
    slot?.cancel();
  }
}
