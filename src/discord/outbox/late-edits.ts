// An edit has no nonce. An edit that got no answer may still take effect after those that followed it, and so bring
// back a flash or a closed question. Its message is therefore watched, and given its newest card again if that
// happens. What is being watched is saved, since the edit may also land after a restart.
import { RequestMethod, type APIMessage } from 'discord.js';
import * as z from 'zod';
import { storedCard } from '../../engine/undelivered-endings.ts';
import type { Clock } from '../../platform/clock.ts';
import type { Monitor } from '../../platform/monitor.ts';
import { parseStored } from '../../store/json.ts';
import { saveUnconfirmedEdit, unconfirmedEditsAt } from '../../store/queries/unconfirmed-edits.ts';
import type { Store } from '../../store/store.ts';
import type { LocalizedCard } from '../../view/card.ts';
import { messageAddress, TOKEN_LIFE_MS, URGENT } from '../messages/client.ts';
import type { Confirmed, MessageAddress, MessageCall, MessageClient } from '../messages/client.ts';
import type { Echoes } from '../messages/echoes.ts';
import { fingerprintsOf, hasFingerprint, showsCard } from '../messages/own-message.ts';
import type { Claim } from '../rest/budget.ts';
import { isRetryable, isMessageGone, type Failure } from '../rest/failure.ts';

const CHECK_EVERY_MS = 1000;
/**
 * The shortest time between two reads of a watched message. With the channel route the gateway reports each edit, so
 * a read is only needed for an edit that landed while the bot was not connected.
 */
const READ_EVERY_MS = { byToken: 1000, byChannel: 5000 };
/** The longer an edit has stayed away, the less likely it is to come. So reads are this share of that time apart. */
const READ_BACKOFF = 0.1;

export interface LateEdits {
  /** Call after each try at putting a card on an existing message. */
  noteEdit(address: MessageAddress, card: LocalizedCard, failure?: Failure): void;
  /** Call if an edit with this card may still be on its way to the message. */
  watchFor(address: MessageAddress, card: LocalizedCard): void;
  /** Takes over the messages that an earlier process was watching. */
  load(): Promise<void>;
  /** Resolves when all that the next process needs to know is saved. */
  flush(): Promise<void>;
}

interface Needs {
  client: MessageClient;
  echoes: Echoes;
  store: Store;
  clock: Clock;
  monitor: Monitor;
}

const watchedMessage = z.object({
  address: messageAddress,
  /** The fingerprints of the cards that may yet turn up. */
  unconfirmed: z.array(z.string()),
  /** The card that the message should show. It is unknown until a later edit has been confirmed. */
  newest: storedCard.optional(),
  /** When the last edit went unanswered, by Discord's clock. */
  since: z.number(),
});
type Watched = z.infer<typeof watchedMessage>;

/** An ephemeral message cannot be repaired once its token has expired, and no request is on its way for that long. */
const watchedUntil = ({ since }: Watched): number => since + TOKEN_LIFE_MS;

const withFingerprintsOf = (card: LocalizedCard, others: string[] = []): string[] => [
  ...new Set([...others, ...fingerprintsOf(card)]),
];

/** Makes a request by the message's token, or failing that by its channel. Returns undefined if it has neither. */
async function request(
  client: MessageClient,
  address: MessageAddress,
  call: MessageCall,
  claim?: Claim,
): Promise<Confirmed | Failure | undefined> {
  let result;
  for (const route of client.routesTo(address)) {
    result = await client.request(route, { ...call, isLowPriority: true }, claim);
    if (!result.failed || result.failed === 'rejected') break;
  }
  return result;
}

/** Repairs the message whenever it shows a late edit, until its time is up or it is out of reach. */
async function watch({ client, echoes, clock }: Needs, messageId: string, watched: Watched): Promise<void> {
  let lastSeen: APIMessage | undefined;
  const echo = echoes.expect(messageId, (message) => Boolean((lastSeen = message)));
  let readAt = clock.now();

  while (clock.now() < watchedUntil(watched)) {
    await clock.sleep(CHECK_EVERY_MS);
    const { newest, address, since } = watched;
    // A flash is about to be hidden, which repairs the message too.
    if (!newest || newest.delivery.flash) continue;

    const leastMs = address.hasChannelRoute ? READ_EVERY_MS.byChannel : READ_EVERY_MS.byToken;
    if (clock.now() - readAt >= Math.max(leastMs, (readAt - since) * READ_BACKOFF)) {
      readAt = clock.now();
      const read = await request(client, address, { method: RequestMethod.Get });
      if (!read || (read.failed && isMessageGone(read))) break;
      if (!read.failed) lastSeen = read.message;
    }

    const showsLateEdit = lastSeen && !showsCard(lastSeen, newest) && hasFingerprint(lastSeen, watched.unconfirmed);
    if (newest !== watched.newest || !showsLateEdit) continue;
    // What the message shows is unknown until the next echo or read, so that one sighting leads to one repair.
    lastSeen = undefined;
    // The repair may in turn land on top of a newer edit.
    watched.unconfirmed = withFingerprintsOf(newest, watched.unconfirmed);
    const repair = await request(client, address, { method: RequestMethod.Patch, card: newest }, URGENT);
    if (!repair || (repair.failed && !isRetryable(repair))) break;
  }
  echo.forget();
}

export function createLateEdits(needs: Needs): LateEdits {
  const { store, clock, monitor } = needs;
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
      .catch((error: unknown) => monitor.caught('Could not save an unconfirmed edit', error));
  }

  function startWatching(messageId: string, watched: Watched): void {
    messages.set(messageId, watched);
    void watch(needs, messageId, watched).finally(() => messages.delete(messageId));
  }

  function watchFor(address: MessageAddress, card: LocalizedCard): void {
    const { messageId } = address;
    if (messageId === undefined) return;
    const known = messages.get(messageId);
    const unconfirmed = withFingerprintsOf(card, known?.unconfirmed);
    const watched = Object.assign(known ?? { address }, { unconfirmed, newest: undefined, since: clock.now() });
    if (!known) startWatching(messageId, watched);
    save(messageId, watched);
  }

  return {
    watchFor,
    flush: () => saving,

    noteEdit(address, card, failure) {
      if (failure?.failed === 'unsure') return watchFor(address, card);
      const { messageId = '' } = address;
      const known = messages.get(messageId);
      if (known && !failure) save(messageId, Object.assign(known, { address, newest: card }));
    },

    async load() {
      for (const row of await store.read((db) => unconfirmedEditsAt(db, clock.now()))) {
        const watched = parseStored(watchedMessage, row.data);
        if (watched) startWatching(row.message_id, watched);
      }
    },
  };
}
