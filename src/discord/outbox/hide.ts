// Takes a flash off the screen. It edits the message by token and by channel in turn, and deletes the message if
// that keeps failing.
import { RequestMethod } from 'discord.js';
import { bringBackButton } from '../../engine/buttons.ts';
import type { Clock } from '../../platform/clock.ts';
import type { Monitor } from '../../platform/monitor.ts';
import { retry } from '../../platform/retry.ts';
import type { LocalizedCard } from '../../view/card.ts';
import { localize } from '../../view/localize.ts';
import { t } from '../../view/text.ts';
import type { ChannelCache } from '../gateway/channel-cache.ts';
import { editTimeOf, URGENT, type MessageAddress, type MessageClient, type MessageRoute } from '../messages/client.ts';
import type { Echoes } from '../messages/echoes.ts';
import { showsCard } from '../messages/own-message.ts';
import { TIMEOUT_MS } from '../rest/api.ts';
import type { Slot } from '../rest/budget.ts';
import { isRetryable, held, isMessageGone, isWorthLogging, type Failure } from '../rest/failure.ts';
import { BLOCKED_RETRY_MS, isStillBlocked } from './blocked.ts';
import type { Delivery } from './delivery.ts';
import type { LateEdits } from './late-edits.ts';

const EDITS_BEFORE_DELETING = 5;
const FIRST_TIMEOUT_MS = 1500;
/** How long Discord may refuse outright. An outage is waited out, however long it is. */
const GIVE_UP_AFTER_MS = 10 * 60_000;

/** The text of a cover, which is the card that replaces a flash whose question will not be asked. */
const COVER_LINE = t('flash.cover');

/** Without the channel route no card can follow the cover by itself, so the cover has a button that brings one. */
export function coverFor({ routes, sessionId, card: { title, language } }: Delivery): LocalizedCard {
  const buttons = routes.hasChannelRoute ? [] : [bringBackButton(sessionId)];
  return localize({ accent: 'grey', title, lines: [COVER_LINE], buttons }, language);
}

export type Hidden =
  | { editedAt: number } // by Discord's clock
  | 'deleted'
  | 'noRoute' // the token leads to no message, and the channel route is not available
  | 'refused'; // Discord keeps refusing every request, so the flash may still be showing

/**
 * `replacement` is called for each try, since the game may end meanwhile. A `slot` in the global rate limit spares
 * the first request by the channel any wait.
 */
export type Hide = (address: MessageAddress, replacement: () => LocalizedCard, slot?: Slot) => Promise<Hidden>;

/** An edit or a deletion by one route. Each has its own rate limit, so one that has to wait holds up no other. */
interface Option {
  isEdit: boolean;
  route: MessageRoute;
  failure?: Failure;
  failedAt: number;
}

interface Needs {
  client: MessageClient;
  echoes: Echoes;
  lateEdits: LateEdits;
  channels: ChannelCache;
  clock: Clock;
  monitor: Monitor;
}

const isRefused = ({ failure }: Option): boolean => failure !== undefined && !isRetryable(failure);

export const createHide = ({ client, echoes, lateEdits, channels, clock, monitor }: Needs): Hide =>
  async function hide(address, replacement, slot) {
    const { channelId } = address;
    const options = [true, false].flatMap((isEdit) =>
      client.routesTo(address).map((route): Option => ({ isEdit, route, failedAt: -Infinity })),
    );
    const echo = echoes.expect(address.messageId, (message) => showsCard(message, replacement()));
    const giveUpAt = clock.monotonic() + GIVE_UP_AFTER_MS;
    let failures = 0;

    function openOptions(): Option[] {
      const routes = client.routesTo(address).map(({ by }) => by);
      const open = options.filter(({ route }) => routes.includes(route.by));
      const edits = open.filter(({ isEdit }) => isEdit);
      // A refused edit stays refused, as in an archived thread, where deleting is still allowed.
      return failures >= EDITS_BEFORE_DELETING || edits.every(isRefused) ? open : edits;
    }

    const waitMs = ({ failure, failedAt }: Option): number =>
      Math.max(failedAt + (failure?.retryMs ?? 0) - clock.monotonic(), 0);

    const isWorthTrying = (option: Option): boolean =>
      openOptions().includes(option) &&
      waitMs(option) === 0 &&
      !(isStillBlocked(channels, channelId, option.failure) && clock.monotonic() < option.failedAt + BLOCKED_RETRY_MS);

    /** Returns undefined if the flash may still be showing. */
    async function tryOption(option: Option): Promise<Hidden | undefined> {
      const { isEdit, route } = option;
      const timeoutMs = Math.min(FIRST_TIMEOUT_MS * (1 + Math.floor(failures / EDITS_BEFORE_DELETING)), TIMEOUT_MS);
      const card = replacement();
      const call = isEdit ? { method: RequestMethod.Patch, card, echo } : { method: RequestMethod.Delete };
      const result = await client.request(route, { urgency: 'hide', timeoutMs, ...call }, slot ?? URGENT);
      if (route.by === 'channel') slot = undefined;
      if (isEdit) lateEdits.noteEdit(address, card, result.failed && result);
      else if (!result.failed) return 'deleted';

      // The echo may be that of an earlier edit, which is then the one that ended the flash.
      const edited = echo.seen ?? result;
      if ('message' in edited) return { editedAt: editTimeOf(edited, clock) };
      if (isMessageGone(edited)) return 'deleted';
      if (edited.failed === 'gone' && route.by === 'token') address = { ...address, token: undefined };
      else if (isWorthLogging(edited) && failures++ === 0)
        monitor.fault('discord', 'Could not hide the numbers yet', edited.error, { channel: channelId });
      Object.assign(option, { failure: edited, failedAt: clock.monotonic() });
      return undefined;
    }

    async function tryEach(): Promise<{ failed?: undefined; hidden: Hidden } | Failure> {
      for (const option of options) {
        const hidden = isWorthTrying(option) && (await tryOption(option));
        if (hidden) return { hidden };
      }
      const open = openOptions();
      if (open.length === 0) return { hidden: 'noRoute' };
      if (open.every(isRefused) && clock.monotonic() > giveUpAt) return { hidden: 'refused' };
      const failure = open.find(({ failure }) => failure && failure.failed !== 'held')?.failure ?? held(0);
      return { ...failure, retryMs: Math.min(...open.map(waitMs)) };
    }

    try {
      const result = await retry(tryEach, { clock, repeats: () => true, pace: 'urgent' });
      return result.failed ? 'refused' : result.hidden;
    } finally {
      echo.forget();
      slot?.cancel();
    }
  };
