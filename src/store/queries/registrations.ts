import type { Sql } from '../tables.ts';

/** Where this bot has registered its commands. Discord has no list of the servers that hold some. */
export interface Registrations {
  isGlobal: boolean;
  servers: string[];
  /** Whether the bot's servers have been searched for commands that nobody kept a record of. */
  hasSearched: boolean;
}

// By application, since a host may change the token and keep the data.
const nameFor = (applicationId: string): string => `commands:${applicationId}`;

export async function registrationsOf(db: Sql, applicationId: string): Promise<Registrations> {
  const row = await db.selectFrom('meta').select('value').where('name', '=', nameFor(applicationId)).executeTakeFirst();
  return row ? (JSON.parse(row.value) as Registrations) : { isGlobal: false, servers: [], hasSearched: false };
}

export async function saveRegistrations(db: Sql, applicationId: string, registrations: Registrations): Promise<void> {
  const row = { name: nameFor(applicationId), value: JSON.stringify(registrations) };
  await db
    .insertInto('meta')
    .values(row)
    .onConflict((conflict) => conflict.column('name').doUpdateSet(row))
    .execute();
}
