// The delivery log is the `deliveries` table. It has a record of each card that a restart would have to finish: a flash,
// which must be hidden, and a durable card, which must be shown. A record is written with its step, and deleted once
// its card has been dealt with. Whatever a process finds there at its start, it recovers.
import { setMaxListeners } from 'node:events';
import * as z from 'zod';
import type { Clock, Timer } from '../../platform/clock.ts';
import type { Monitor } from '../../platform/monitor.ts';
import { retry, type Tried } from '../../platform/retry.ts';
import { serviceOf } from '../../platform/service-error.ts';
import { parseStored } from '../../store/json.ts';
import * as rows from '../../store/queries/deliveries.ts';
import type { Store } from '../../store/store.ts';
import type { Sql } from '../../store/tables.ts';
import { placement } from '../placement.ts';
import type { OnDelivery, Outgoing } from '../ports/outbox.ts';
import { messageRef, token } from '../ports/reply.ts';
import { saveUndeliveredEnding, storedCard } from '../undelivered-endings.ts';

/** Records are deleted in batches, since a write for each would be a quarter of all the writes of a game of flashes. */
const DELETE_AFTER_MS = 100;
const MAX_DELETED_AT_ONCE = 500;

/** The part of an `Outgoing` that is stored. */
const record = z.object({
  sessionId: z.string(),
  channelId: z.string(),
  placement,
  after: z.string(),
  token: token.optional(),
  editTarget: messageRef.optional(),
  card: storedCard,
  giveUpAfterMs: z.number(),
  by: z.string().optional(),
  /** The id of the process that wrote the record, so that it does not recover its own cards. */
  writer: z.string(),
});
type DeliveryRecord = z.infer<typeof record>;

export const needsRecord = ({ card: { delivery } }: Outgoing): boolean =>
  delivery.durable === true || delivery.flash !== undefined;

export function toRecord(
  outgoing: Omit<DeliveryRecord, 'writer'> & { id: string },
  guildId: string,
  writer: string,
): rows.DeliveryRow {
  const { id, sessionId, channelId, placement, after, token, editTarget, card, giveUpAfterMs, by } = outgoing;
  const data = { sessionId, channelId, placement, after, token, editTarget, card, giveUpAfterMs, by, writer };
  return { id, guild_id: guildId, message_id: null, data: JSON.stringify(data) };
}

/** Undefined if the row is damaged. */
export const fromRecord = ({ data }: rows.DeliveryRow): DeliveryRecord | undefined => parseStored(record, data);

/** Flashes come first, and otherwise cards keep the order in which they were made. */
function byRecoveryOrder(a: Outgoing, b: Outgoing): number {
  // An id is made of numbers in base 36. Padding them makes their order that of text.
  const rank = ({ card, id }: Outgoing): string =>
    `${card.delivery.flash ? 0 : 1}${id.replace(/\w+/g, (number) => number.padStart(13, '0'))}`;
  return rank(a) < rank(b) ? -1 : 1;
}

/** Whether a card that cannot be sent is kept for the next press. Any game but a channel's own may be left for days. */
const waitsForPress = ({ card, placement }: Outgoing): boolean =>
  card.delivery.durable === true && placement !== 'channel';

export interface DeliveryLog {
  /**
   * Records a card that belongs to no step. `claim` runs in the same transaction, and gives the card with this `id`,
   * or undefined if another process has claimed it. Returns the card if this process is to send it.
   */
  add(guildId: string, id: string, claim: (db: Sql) => Promise<Outgoing | undefined>): Promise<Outgoing | undefined>;
  /** Updates or deletes a card's record after a delivery event. Nothing waits for that write. */
  update: OnDelivery;
  /**
   * The cards that other processes have left unfinished in these servers. Each is returned only once, and only if
   * `isLeft` agrees.
   */
  recover(isOurs: (guildId: string) => boolean, isLeft?: (card: Outgoing) => boolean): Promise<Outgoing[]>;
  /** Waits for the writes that are left. Those that have failed get one more try. */
  close(): Promise<unknown>;
}

interface Needs {
  store: Store;
  clock: Clock;
  monitor: Monitor;
  writer: string;
}

export function createDeliveryLog({ store, clock, monitor, writer }: Needs): DeliveryLog {
  const writing = new Set<Promise<unknown>>();
  const recoveredIds = new Set<string>();
  const finishedIds: string[] = [];
  let deletion: Timer | undefined;
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);

  /** Tries until the database is back, since a record that stays would make the next start hide or repeat its card. */
  function write(work: (db: Sql) => Promise<void>): Promise<Tried> {
    const attempt = (failures: number): Promise<Tried> =>
      store.writeSoon(work).then(
        () => ({}),
        (error: unknown) => {
          if (failures === 0) monitor.caught('Could not update the record of a message', error);
          return { failed: serviceOf(error) };
        },
      );
    const written = retry(attempt, {
      clock,
      repeats: () => !closing.signal.aborted,
      wait: (ms) => clock.sleep(ms, closing.signal),
    }).finally(() => writing.delete(written));
    writing.add(written);
    return written;
  }

  function deleteFinished(): void {
    deletion?.cancel();
    const ids = finishedIds.splice(0);
    if (ids.length > 0) void write((db) => rows.deleteDeliveries(db, ids));
  }

  function deleteSoon(id: string): void {
    const count = finishedIds.push(id);
    if (count === 1) deletion = clock.after(DELETE_AFTER_MS, deleteFinished);
    if (count === MAX_DELETED_AT_ONCE) deleteFinished();
  }

  return {
    async add(guildId, id, claim) {
      let added: Outgoing | undefined;
      const { failed } = await write(async (db) => {
        const claimed = await claim(db);
        if (claimed) await rows.addDelivery(db, toRecord(claimed, guildId, writer));
        // If an earlier try has committed unconfirmed, this one claims nothing, but finds that try's record.
        const row = await rows.deliveryOf(db, id);
        added = row && fromRecord(row)?.writer === writer ? (claimed ?? added) : undefined;
      });
      // Only a shutdown ends the tries. If one of them was saved after all, the next start posts the card.
      return failed === undefined ? added : undefined;
    },

    update(outgoing, event) {
      if (!needsRecord(outgoing) || event.kind === 'stalled' || event.kind === 'hiding') return;
      const { id, card, editTarget } = outgoing;
      if (event.kind === 'sent' && card.delivery.flash) {
        // The flash is showing, so its record stays, and gains the id of its message.
        const { messageId } = event;
        if (messageId !== undefined && messageId !== editTarget?.messageId)
          void write((db) => rows.setDeliveryMessage(db, id, messageId));
      } else if (event.kind === 'failed' && waitsForPress(outgoing)) {
        void write(async (db) => {
          await saveUndeliveredEnding(db, outgoing, clock.now());
          await rows.deleteDeliveries(db, [id]);
        });
      } else if (event.kind !== 'failed' || !event.mayShow) {
        deleteSoon(id);
      }
    },

    async recover(isOurs, isLeft = () => true) {
      const recovered: Outgoing[] = [];
      for (const row of await store.read(rows.allDeliveries)) {
        if (!isOurs(row.guild_id) || recoveredIds.has(row.id)) continue;
        const saved = fromRecord(row);
        if (!saved) deleteSoon(row.id);
        if (!saved || saved.writer === writer) continue;
        const messageId = row.message_id ?? undefined;
        const outgoing = { ...saved, id: row.id, since: clock.monotonic(), recovered: { messageId } };
        if (!isLeft(outgoing)) continue;
        recoveredIds.add(row.id);
        recovered.push(outgoing);
      }
      return recovered.sort(byRecoveryOrder);
    },

    close() {
      deleteFinished();
      closing.abort();
      return Promise.all(writing);
    },
  };
}
