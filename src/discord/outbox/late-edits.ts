// An edit has no nonce. One that got no answer may still take effect after those that followed it, and so bring back
// numbers or a closed question. Its message is therefore watched, and given its newest card again if that happens.
// What is being watched is saved, since the edit may also land after a restart.
import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { RequestMethod, type APIMessage } from 'discord.js';
import * as z from 'zod';
import { token } from '../../engine/ports/reply.ts';
import { storedCard } from '../../engine/undelivered-endings.ts';
import { parseStored } from '../../store/json.ts';
import { saveUnconfirmedEdit, unconfirmedEditsAt } from '../../store/queries/unconfirmed-edits.ts';
import type { Store } from '../../store/store.ts';
import type { LocalizedCard } from '../../view/card.ts';
import { isTextOf, sendCard, textsOf } from '../messages/automod.ts';
import type { Call, Outcome } from '../rest/api.ts';
import type { Claim } from '../rest/budget.ts';
import { hasNoAnswer, isMessageGone } from '../rest/failure.ts';
import { callAsBot } from '../rest/rest.ts';
import {
  channelRouteOf,
  isAlive,
  originalOf,
  TOKEN_LIFE_MS,
  type LateEdits,
  type Target,
  type Transport,
} from '../transport.ts';

const CHECK_EVERY_MS = 1000;
/**
 * The shortest time between two reads of a watched message. The gateway reports each edit of a channel's message, so
 * there a read is only for an edit that landed while the bot was not connected.
 */
const READ_EVERY_MS = { tokens: 1000, channel: 5000 };
/** The longer an edit has stayed away, the less likely it is to come, so the reads thin out by this share of that time. */
const READ_BACKOFF = 0.1;

const watchedMessage = z.object({
  target: z.object({
    channelId: z.string(),
    reach: z.enum(['channel', 'tokens']),
    messageId: z.string().optional(),
    token: token.optional(),
  }),
  /** Hashes of the texts that may yet turn up. */
  unconfirmed: z.array(z.string()),
  /** What the message should show. It is unknown until an edit has been confirmed. */
  newest: storedCard.optional(),
  /** When the last edit went unanswered, by Discord's clock. */
  since: z.number(),
});
type Watched = z.infer<typeof watchedMessage>;

/** A private message cannot be repaired once its token has expired, and no request is on its way for so long. */
const watchedUntil = ({ since }: Watched): number => since + TOKEN_LIFE_MS;

const hashOf = (text: string): string => createHash('sha256').update(text).digest('base64url');

const withTextsOf = (card: LocalizedCard, hashes: string[] = []): string[] => [
  ...new Set([...hashes, ...textsOf(card).map(hashOf)]),
];

/** Sends a request about the message by its token, or failing that by its channel. Undefined if neither leads to it. */
async function request(
  transport: Transport,
  target: Target,
  priority: Claim['priority'],
  call: Omit<Call, 'route'>,
): Promise<Outcome<APIMessage> | undefined> {
  const route = channelRouteOf(target);
  const byToken = isAlive(transport, target.token)
    ? await transport.api.byToken<APIMessage>({
        ...call,
        isLowPriority: true,
        route: originalOf(transport, target.token),
      })
    : undefined;
  if (!route || (byToken && (!byToken.failed || byToken.failed === 'rejected'))) return byToken;
  return callAsBot(transport, { priority, by: '' }, { ...call, isLowPriority: true, route });
}

/** Returns false if there is no way left to edit the message. */
async function repair(transport: Transport, target: Target, card: LocalizedCard): Promise<boolean> {
  const noWay = { failed: 'gone', error: new Error('No route is left to the message') } as const;
  const outcome = await sendCard(
    card,
    async (body) => (await request(transport, target, 'hide', { method: RequestMethod.Patch, body })) ?? noWay,
  );
  return !outcome.failed || hasNoAnswer(outcome);
}

async function watch(transport: Transport, messageId: string, watched: Watched): Promise<void> {
  const { clock } = transport;
  let shown: string | undefined;
  const echo = transport.echoes.expect(messageId, (content) => Boolean((shown = content)));
  let readAt = clock.now();

  while (clock.now() < watchedUntil(watched)) {
    await sleep(CHECK_EVERY_MS, undefined, { ref: false });
    const { newest, target, since } = watched;
    // Numbers that are up are about to be hidden, which repairs the message too.
    if (!newest || newest.delivery.flash) continue;

    if (clock.now() - readAt >= Math.max(READ_EVERY_MS[target.reach], (readAt - since) * READ_BACKOFF)) {
      readAt = clock.now();
      const read = await request(transport, target, 'low', { method: RequestMethod.Get });
      if (!read || (read.failed && isMessageGone(read))) break;
      if (!read.failed) shown = read.body.content;
    }

    const isOvertaken = shown !== undefined && !isTextOf(newest, shown) && watched.unconfirmed.includes(hashOf(shown));
    if (newest !== watched.newest || !isOvertaken) continue;
    // It is unknown again until the next echo or read, so that one sighting leads to one repair.
    shown = undefined;
    // The repair may in turn land on top of a newer edit.
    watched.unconfirmed = withTextsOf(newest, watched.unconfirmed);
    if (!(await repair(transport, target, newest))) break;
  }
  echo.forget();
}

/** `transport` is a function because the result is itself a part of the transport. */
export function createLateEdits(store: Store, transport: () => Transport): LateEdits {
  const messages = new Map<string, Watched>();
  const unsaved = new Map<string, Watched>();
  let saving = Promise.resolve();

  async function saveAll(): Promise<void> {
    const rows = [...unsaved].map(([message_id, watched]) => ({
      message_id,
      expires_at: watchedUntil(watched),
      data: JSON.stringify(watched),
    }));
    unsaved.clear();
    if (rows.length === 0) return;
    await store.write(async (db) => {
      for (const row of rows) await saveUnconfirmedEdit(db, row);
    });
  }

  /** Nothing waits for the write. If it fails, this process still watches the message. */
  function save(messageId: string, watched: Watched): void {
    unsaved.set(messageId, watched);
    saving = saving
      .then(saveAll)
      .catch((error: unknown) => transport().monitor.caught('Could not save an unconfirmed edit', error));
  }

  function startWatching(messageId: string, watched: Watched): void {
    messages.set(messageId, watched);
    void watch(transport(), messageId, watched).finally(() => messages.delete(messageId));
  }

  function watchFor(target: Target, card: LocalizedCard): void {
    const { messageId } = target;
    if (messageId === undefined) return;
    const known = messages.get(messageId);
    const unconfirmed = withTextsOf(card, known?.unconfirmed);
    const watched = Object.assign(known ?? { target }, {
      unconfirmed,
      newest: undefined,
      since: transport().clock.now(),
    });
    if (!known) startWatching(messageId, watched);
    save(messageId, watched);
  }

  return {
    watchFor,
    flush: () => saving,

    noteEdit(target, card, failure) {
      if (failure?.failed === 'unsure') return watchFor(target, card);
      const { messageId = '' } = target;
      const known = messages.get(messageId);
      if (known && !failure) save(messageId, Object.assign(known, { target, newest: card }));
    },

    async load() {
      for (const row of await store.read((db) => unconfirmedEditsAt(db, transport().clock.now()))) {
        const watched = parseStored(watchedMessage, row.data);
        if (watched) startWatching(row.message_id, watched);
      }
    },
  };
}
