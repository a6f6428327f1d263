import type { Monitor } from '../monitor.ts';
import { allDeliveries, finishDelivery, locateDelivery } from '../store/deliveries.ts';
import type { Store } from '../store/store.ts';
import type { Sql } from '../store/tables.ts';
import { fromDeliveryRow, needsRecord, type Letter } from './parcels.ts';
import type { Report, Screen } from './ports.ts';

/** How long a card is tried before its game is given up. */
export const PATIENCE_MS = 10 * 60_000;

/** Keeps the saved record of the cards that a restart must finish. Nothing waits for these writes. */
export interface Deliveries {
  note(letter: Letter, report: Report): void;
  /** Hides the numbers and shows the endings that the last process left behind. */
  finishLeftovers(isOurs: (guildId: string) => boolean): Promise<void>;
  flush(): Promise<unknown>;
}

export function createDeliveries(store: Store, screen: Screen, monitor: Monitor): Deliveries {
  const writing = new Set<Promise<void>>();

  function write(work: (db: Sql) => Promise<void>): void {
    // A record that stays behind costs a needless check at the next start, and nothing more.
    const written = store
      .write(work)
      .catch((error: unknown) => monitor.fault('database', 'Could not update the record of a message', error))
      .finally(() => writing.delete(written));
    writing.add(written);
  }

  function note({ id, card }: Letter, report: Report): void {
    if (!needsRecord(card) || report.kind === 'stalled' || report.kind === 'hiding') return;
    if (report.kind === 'sent' && card.flash) {
      const { messageId } = report;
      if (messageId !== undefined) write((db) => locateDelivery(db, id, messageId));
    } else if (report.kind !== 'failed' || !report.mayShow) {
      write((db) => finishDelivery(db, id));
    }
  }

  async function finishLeftovers(isOurs: (guildId: string) => boolean): Promise<void> {
    const rows = (await store.read(allDeliveries)).filter((row) => isOurs(row.guild_id));
    const leftovers = rows.flatMap((row) => {
      const letter = fromDeliveryRow(row);
      if (!letter) write((db) => finishDelivery(db, row.id));
      return letter ? [{ letter, messageId: row.message_id ?? undefined }] : [];
    });
    // Numbers first, and otherwise in the order in which the cards were made.
    const order = (letter: Letter): string => (letter.card.flash ? '' : letter.id);
    for (const { letter, messageId } of leftovers.sort((a, b) => order(a.letter).localeCompare(order(b.letter)))) {
      screen.post({
        ...letter,
        leftover: { messageId },
        giveUpAt: Date.now() + PATIENCE_MS,
        report: (report) => note(letter, report),
      });
    }
  }

  return { note, finishLeftovers, flush: () => Promise.all(writing) };
}
