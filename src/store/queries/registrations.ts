import type { Sql } from '../tables.ts';

/** Where this bot has registered its commands. Discord has no list of the servers that hold some. */
export interface Registrations {
  isGlobal: boolean;
  servers: string[];
}

// By application, since a host may change the token and keep the data.
const nameFor = (applicationId: string): string => `commands:${applicationId}`;

export async function registrationsOf(db: Sql, applicationId: string): Promise<Registrations> {
  const row = await db.selectFrom('meta').select('value').where('name', '=', nameFor(applicationId)).executeTakeFirst();
  if (!row) return { isGlobal: false, servers: [] };
  const { isGlobal, servers } = JSON.parse(row.value) as Registrations;
  return { isGlobal, servers };
}

export async function saveRegistrations(db: Sql, applicationId: string, registrations: Registrations): Promise<void> {
  const row = { name: nameFor(applicationId), value: JSON.stringify(registrations) };
  await db
    .insertInto('meta')
    .values(row)
    .onConflict((conflict) => conflict.column('name').doUpdateSet(row))
    .execute();
}
