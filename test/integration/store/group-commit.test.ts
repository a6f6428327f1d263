import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { freshSqlite, openForTest } from './databases.ts';

async function openNotes() {
  const store = await openForTest(await freshSqlite());
  await store.write((db) => sql`create table notes (text text primary key)`.execute(db));
  const transactions = new Set();
  const note = (text) => async (db) => {
    transactions.add(db);
    await db.insertInto('notes').values({ text }).execute();
    return text;
  };
  const saved = () =>
    store.read((db) =>
      db
        .selectFrom('notes')
        .select('text')
        .orderBy(sql`rowid`)
        .execute(),
    );
  return { store, note, transactions, saved: async () => (await saved()).map(({ text }) => text) };
}

test("writes that can wait share a player's transaction, in their order, and each gets its own value", async () => {
  const { store, note, transactions, saved } = await openNotes();
  const writes = [store.writeSoon(note('b')), store.writeSoon(note('c')), store.write(note('a'))];
  expect(await Promise.all(writes)).toEqual(['b', 'c', 'a']);
  expect([transactions.size, await saved()]).toEqual([1, ['b', 'c', 'a']]);
});

test('writes that can wait are committed with no other write, twenty at a time', async () => {
  const { store, note, transactions, saved } = await openNotes();
  const texts = Array.from({ length: 41 }, (_, index) => String(index));
  await Promise.all(texts.map((text) => store.writeSoon(note(text))));
  expect([transactions.size, await saved()]).toEqual([3, texts]);
});

test('a write that fails leaves nothing behind, and fails no other in its group', async () => {
  const { store, note, saved } = await openNotes();
  const failing = (db) => note('half')(db).then(() => Promise.reject(new Error('Broken')));
  const outcomes = await Promise.allSettled([
    store.writeSoon(note('a')),
    store.writeSoon(failing),
    store.write(note('b')),
  ]);
  expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
  expect(await saved()).toEqual(['a', 'b']);
});
