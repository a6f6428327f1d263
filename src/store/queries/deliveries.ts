import { sql } from 'kysely';
import type { Sql, Tables } from '../tables.ts';

/** A card that is saved until it has been sent, so that a restart can still hide a flash or show a game's ending. */
export type DeliveryRow = Tables['deliveries'];

export const allDeliveries = (db: Sql): Promise<DeliveryRow[]> => db.selectFrom('deliveries').selectAll().execute();

export const deliveryOf = (db: Sql, id: string): Promise<DeliveryRow | undefined> =>
  db.selectFrom('deliveries').selectAll().where('id', '=', id).executeTakeFirst();

export async function addDelivery(db: Sql, { id, guild_id, message_id, data }: DeliveryRow): Promise<void> {
  // This is raw SQL, since every flash comes here and Kysely's builder costs more than the query.
  await sql`insert into deliveries (id, guild_id, message_id, data)
    values (${id}, ${guild_id}, ${message_id}, ${data}) on conflict do nothing`.execute(db);
}

/** Notes which message the delivery's card is on, so that a restart can edit that message. */
export async function setDeliveryMessage(db: Sql, id: string, messageId: string): Promise<void> {
  await db.updateTable('deliveries').set({ message_id: messageId }).where('id', '=', id).execute();
}

export async function rewriteDelivery(db: Sql, { id, data }: DeliveryRow): Promise<void> {
  await db.updateTable('deliveries').set({ data }).where('id', '=', id).execute();
}

export async function deleteDeliveries(db: Sql, ids: string[]): Promise<void> {
  await db.deleteFrom('deliveries').where('id', 'in', ids).execute();
}
