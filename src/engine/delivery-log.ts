// Keeps a record of the cards that a restart would have to finish.
import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import type { Monitor } from '../platform/monitor.ts';
import { retry, type Tried } from '../platform/retry.ts';
import { serviceOf } from '../platform/service-error.ts';
import { parseStored } from '../store/json.ts';
import {
  addDeliveries,
  allDeliveries,
  deliveryOf,
  finishDeliveries,
  locateDelivery,
  type DeliveryRow,
} from '../store/queries/deliveries.ts';
import type { Store } from '../store/store.ts';
import type { Sql } from '../store/tables.ts';
import { placement } from './placement.ts';
import type { OnDelivery, Outgoing } from './ports/outbox.ts';
import { token } from './ports/reply.ts';
import { keepUnseen, storedCard } from './undelivered-endings.ts';

/** Records are ticked off together, since a write for each would be a quarter of all that a memory game makes. */
const TICK_OFF_AFTER_MS = 100;
const MAX_TICKED_AT_ONCE = 500;

export const needsRecord = ({ card }: Outgoing): boolean =>
  card.delivery?.durable === true || card.delivery?.flash !== undefined;

/** An ending that cannot be posted, or whose game may have been left alone for a day. */
const waitsForPress = ({ card, placement }: Outgoing): boolean =>
  card.delivery?.durable === true && placement !== 'channel';

/** `writer` names this process, which must not take its own records for leftovers. */
export function toRecord(outgoing: Outgoing, guildId: string, writer?: string): DeliveryRow {
  const { id, sessionId, channelId, placement, after, token, editTarget, card, giveUpAfterMs, by } = outgoing;
  const data = { sessionId, channelId, placement, after, token, editTarget, card, giveUpAfterMs, by, writer };
  return { id, guild_id: guildId, message_id: null, data: JSON.stringify(data) };
}

const stored = z.object({
  sessionId: z.string(),
  channelId: z.string(),
  placement,
  after: z.string(),
  token: token.optional(),
  editTarget: z.object({ messageId: z.string().optional(), token: token.optional() }).optional(),
  card: storedCard,
  giveUpAfterMs: z.number(),
  by: z.string().optional(),
  writer: z.string().optional(),
});

export function fromRecord({ id, data, message_id }: DeliveryRow): (Outgoing & { writer?: string }) | undefined {
  const record = parseStored(stored, data);
  if (!record) return undefined;
  return {
    ...record,
    id,
    since: performance.now(),
    recovered: { messageId: message_id ?? undefined },
  };
}

/** Numbers first, and otherwise in the order in which the cards were made. */
function leftoverOrder(a: Outgoing, b: Outgoing): number {
  // Of two numbers in base 36 the longer is the greater, which padding turns into the order of text.
  const rank = ({ card, id }: Outgoing): string =>
    `${card.delivery?.flash ? 0 : 1}${id.replace(/\w+/g, (number) => number.padStart(13, '0'))}`;
  return rank(a) < rank(b) ? -1 : 1;
}

/** A game's records are added with their step, by `save.ts`. This ticks them off, and nothing waits for that. */
export interface Records {
  /** Records the card that `claim` gives, and returns it. Its `id` is how a commit whose answer was lost is found. */
  add(guildId: string, id: string, claim: (db: Sql) => Promise<Outgoing | undefined>): Promise<Outgoing | undefined>;
  update: OnDelivery;
  /** The numbers to hide and the cards to show that another process left behind in these servers, each once. */
  leftovers(isOurs: (guildId: string) => boolean): Promise<Outgoing[]>;
  /** Waits for the writes that are left. Those that have failed get one more try. */
  close(): Promise<unknown>;
}

export function createRecords(store: Store, monitor: Monitor, writer: string, now: () => number): Records {
  const writing = new Set<Promise<unknown>>();
  const takenOver = new Set<string>();
  const closing = new AbortController();
  const { signal } = closing;
  setMaxListeners(0, signal);

  /** It outlasts a database that is away, since a record that stays behind makes the next start cover or repeat its card. */
  function write(work: (db: Sql) => Promise<void>): Promise<Tried> {
    const attempt = (failures: number): Promise<Tried> =>
      store.write(work).then(
        () => ({}),
        (error: unknown) => {
          if (failures === 0) monitor.caught('Could not update the record of a message', error);
          return { failed: serviceOf(error) };
        },
      );
    const written = retry(attempt, {
      repeats: () => !signal.aborted,
      wait: (ms) => sleep(ms, undefined, { signal }).catch(() => undefined),
    }).finally(() => writing.delete(written));
    writing.add(written);
    return written;
  }

  const finished: string[] = [];
  let timer: NodeJS.Timeout | undefined;

  function tickOffNow(): void {
    clearTimeout(timer);
    const ids = finished.splice(0);
    if (ids.length > 0) void write((db) => finishDeliveries(db, ids));
  }

  function tickOff(id: string): void {
    const count = finished.push(id);
    if (count === 1) timer = setTimeout(tickOffNow, TICK_OFF_AFTER_MS);
    if (count === MAX_TICKED_AT_ONCE) tickOffNow();
  }

  return {
    async add(guildId, id, claim) {
      let added: Outgoing | undefined;
      const { failed } = await write(async (db) => {
        const claimed = await claim(db);
        if (claimed) await addDeliveries(db, [toRecord(claimed, guildId, writer)]);
        const row = await deliveryOf(db, id);
        added = row && fromRecord(row)?.writer === writer ? (claimed ?? added) : undefined;
      });
      // Only a stop ends the tries. If one of them was saved after all, the next start posts the card.
      return failed === undefined ? added : undefined;
    },

    update(outgoing, delivery) {
      if (!needsRecord(outgoing) || delivery.kind === 'stalled' || delivery.kind === 'hiding') return;
      if (delivery.kind === 'sent' && outgoing.card.delivery?.flash) {
        const { messageId } = delivery;
        if (messageId !== undefined && messageId !== outgoing.editTarget?.messageId)
          void write((db) => locateDelivery(db, outgoing.id, messageId));
      } else if (delivery.kind === 'failed' && waitsForPress(outgoing)) {
        void write(async (db) => {
          await keepUnseen(db, outgoing, now());
          await finishDeliveries(db, [outgoing.id]);
        });
      } else if (delivery.kind !== 'failed' || !delivery.mayShow) {
        tickOff(outgoing.id);
      }
    },

    async leftovers(isOurs) {
      const rows = (await store.read(allDeliveries)).filter((row) => isOurs(row.guild_id) && !takenOver.has(row.id));
      const readable = rows.flatMap((row) => {
        const outgoing = fromRecord(row);
        if (!outgoing) tickOff(row.id);
        return outgoing && outgoing.writer !== writer ? outgoing : [];
      });
      for (const { id } of readable) takenOver.add(id);
      return readable.sort(leftoverOrder);
    },

    close() {
      tickOffNow();
      closing.abort();
      return Promise.all(writing);
    },
  };
}
