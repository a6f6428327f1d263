import { chmodSync, chownSync, copyFileSync, existsSync, linkSync, lstatSync, mkdirSync, readdirSync } from 'node:fs';
import { readFileSync, renameSync, rmSync, statSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { checkDatabase } from '../../../src/cli/doctor/database.ts';
import { HostError } from '../../../src/platform/host-error.ts';
import { copyData } from '../../../src/store/copy.ts';
import { restore } from '../../../src/store/restore.ts';
import { dialectFor, openStore } from '../../../src/store/store.ts';
import { tempFolder } from '../../harness/process.ts';

const noWarning = (message) => expect.unreachable(message);

function folderForTest() {
  const folder = tempFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

const filesIn = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'base64')]));

function edit(path, statement) {
  new Database(path).exec(statement).close();
}

/** Saves a value that tells the states of a database apart. */
const setState = (store, value) =>
  store.write((db) =>
    db
      .insertInto('meta')
      .values({ name: 'state', value })
      .onConflict((conflict) => conflict.column('name').doUpdateSet({ value }))
      .execute(),
  );

/** Opens the database as a start does. */
async function start(path) {
  const warnings = [];
  const store = await openStore(path, undefined, (message) => warnings.push(message));
  const rows = await store.read((db) => db.selectFrom('meta').selectAll().execute());
  await store.close();
  return { state: rows.find(({ name }) => name === 'state')?.value, warnings };
}

/** Copies the files of an open database, which gives what a kill at this moment would leave. */
function snapshot(from, to) {
  for (const suffix of ['', '-wal', '-shm', '-journal'])
    if (existsSync(from + suffix)) copyFileSync(from + suffix, to + suffix);
}

const checkpoint = (path, mode) => edit(path, `pragma wal_checkpoint(${mode})`);

const BACKUP_FILES = { 'copy-data': 'a.db', 'cp of the stopped bot': 'b.db', 'a migration': 'c.db' };

/** These are made once, and every test gets copies: the backups, and the files of a killed database. */
const originals = tempFolder();
const original = (name) => join(originals, name);
afterAll(() => rmSync(originals, { recursive: true }));

beforeAll(async () => {
  const live = original('live.db');
  const first = await openStore(live);
  await setState(first, 'old');
  await first.close();
  copyFileSync(live, original(BACKUP_FILES['cp of the stopped bot']));

  const second = await openStore(live);
  await copyData(live, original(BACKUP_FILES['copy-data']));
  renameSync((await dialectFor(live)).backUp(0), original(BACKUP_FILES['a migration']));
  await setState(second, 'new');
  snapshot(live, original('killed.db'));
  await second.close();
});

function copyOf(name, newName = name) {
  const path = join(folderForTest(), newName);
  snapshot(original(name), path);
  return path;
}

/** A killed database whose state is "new", and a backup of each kind, whose state is "old". */
function killedWithBackups() {
  const path = copyOf('killed.db', 'hunch.db');
  const backups = Object.fromEntries(Object.entries(BACKUP_FILES).map(([kind, name]) => [kind, copyOf(name)]));
  return { path, folder: dirname(path), backups };
}

/** The path of a database that was killed after `beforeKill` and one more write, which made its state "new". */
async function killedAfter(beforeKill) {
  const [live, path] = [copyOf(BACKUP_FILES['cp of the stopped bot'], 'hunch.db'), join(folderForTest(), 'hunch.db')];
  const store = await openStore(live);
  await setState(store, 'newer');
  await beforeKill(store, live);
  await setState(store, 'new');
  snapshot(live, path);
  await store.close();
  return path;
}

const KINDS = Object.keys(BACKUP_FILES);

describe('a -wal beside the database', () => {
  test.for(KINDS)('is set aside when a backup from %s has been copied over the file', async (kind) => {
    const { path, backups } = killedWithBackups();
    const wal = readFileSync(`${path}-wal`);
    copyFileSync(backups[kind], path);
    const { state, warnings } = await start(path);
    expect([state, warnings]).toEqual(['old', [expect.stringContaining('set aside as')]]);
    expect(readFileSync(/set aside as (.*)\.$/.exec(warnings[0])[1]).equals(wal)).toBe(true);
  });

  test('is set aside when the file is a copy from earlier in the same run', async () => {
    const copy = join(folderForTest(), 'copy.db');
    const path = await killedAfter(async (store, live) => {
      checkpoint(live, 'passive');
      copyFileSync(live, copy);
      await setState(store, 'between');
      checkpoint(live, 'passive');
    });
    copyFileSync(copy, path);
    expect(await start(path)).toEqual({ state: 'newer', warnings: [expect.any(String)] });
  });

  test('is set aside, and not deleted, when the file is gone', async () => {
    const { path, folder } = killedWithBackups();
    rmSync(path);
    expect(await start(path)).toEqual({ state: undefined, warnings: [expect.any(String)] });
    expect(readdirSync(folder)).toContainEqual(expect.stringMatching(/^hunch\.db-wal\.foreign-.*\.bak$/));
  });

  test('is found behind a symbolic link', async () => {
    const { path, backups } = killedWithBackups();
    const link = join(folderForTest(), 'link.db');
    symlinkSync(path, link);
    copyFileSync(backups['copy-data'], link);
    expect((await start(link)).state).toBe('old');
  });

  test.for([
    ['before any checkpoint', () => {}],
    ['after a checkpoint', (_store, live) => checkpoint(live, 'passive')],
    ['after a deletion has emptied it', (store) => store.scrub()],
    ['after a second process has started', async (_store, live) => (await openStore(live)).close()],
    [
      'after another program has written first',
      (_store, live) => edit(live, 'pragma wal_checkpoint(truncate); create table notes (text)'),
    ],
    [
      'after a checkpoint that a reader has cut short',
      async (store, live) => {
        const reader = new Database(live).exec('begin; select * from meta');
        await setState(store, 'between');
        checkpoint(live, 'passive');
        onTestFinished(() => void reader.close());
      },
    ],
    [
      'after SQLite has reused it several times',
      async (store) => {
        for (let move = 0; move < 1200; move++) await setState(store, String(move));
      },
    ],
  ])('is applied to its own file %s', async ([, beforeKill]) => {
    const path = await killedAfter(beforeKill);
    expect(await start(path)).toEqual({ state: 'new', warnings: [] });
  });

  test('is applied to its own file when an earlier version of Hunch wrote both', async () => {
    const [live, path] = [join(folderForTest(), 'hunch.db'), join(folderForTest(), 'hunch.db')];
    copyFileSync(new URL('../../fixtures/format-3.db', import.meta.url), live);
    const old = new Database(live).exec(`pragma journal_mode = wal; insert into meta values ('state', 'new')`);
    old.exec(`insert into meta values ('filler', hex(zeroblob(50000)))`);
    snapshot(live, path);
    old.close();
    expect(await start(path)).toEqual({ state: 'new', warnings: [] });
  });

  test("of another file is only reported by the doctor, and stays out of copy-data's copy", async () => {
    const { path, folder, backups } = killedWithBackups();
    copyFileSync(backups['cp of the stopped bot'], path);
    const before = filesIn(folder);
    expect(await checkDatabase(path, true)).toEqual({ status: 'warn', text: expect.stringContaining('sets it aside') });
    expect(filesIn(folder)).toEqual(before);

    const target = join(folderForTest(), 'copy.db');
    copyFileSync(`${path}-wal`, `${target}-wal`);
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    await copyData(path, target);
    expect(warn.mock.calls).toEqual([[expect.stringContaining('set aside')], [expect.stringContaining('set aside')]]);
    expect((await start(target)).state).toBe('old');
  });
});

describe('a -journal beside the database', () => {
  /** Leaves at `path` what a kill leaves of a large transaction on a file that is not in WAL mode. */
  function killInTransaction(path, from = undefined) {
    const live = join(folderForTest(), 'live.db');
    if (from) copyFileSync(from, live);
    const database = new Database(live).exec(`pragma cache_size = 1; begin;
      ${from ? `update meta set value = 'half' where name = 'state';` : ''}
      create table big as select zeroblob(1000000)`);
    snapshot(live, path);
    database.close();
  }

  test.for([
    ['a new file', 'copy-data'],
    ['a restored file', 'cp of the stopped bot'],
  ])('from %s is set aside when a backup from %s has been copied over it', async ([what, kind]) => {
    const { backups } = killedWithBackups();
    const path = join(folderForTest(), 'hunch.db');
    killInTransaction(path, what === 'a new file' ? undefined : backups['copy-data']);
    copyFileSync(backups[kind], path);
    expect(await start(path)).toEqual({ state: 'old', warnings: [expect.stringContaining('hunch.db-journal')] });
  });

  test('rolls its own file back', async () => {
    const { backups } = killedWithBackups();
    for (const [from, state] of [[backups['copy-data'], 'old'], []]) {
      const path = join(folderForTest(), 'hunch.db');
      killInTransaction(path, from);
      expect(await start(path)).toEqual({ state, warnings: [] });
    }
  });
});

describe('a restore', () => {
  test.for(KINDS)('brings back a read-only backup from %s, and keeps what it replaces', async (kind) => {
    const { path, folder, backups } = killedWithBackups();
    chmodSync(backups[kind], 0o444);
    chmodSync(path, 0o640);
    const before = filesIn(dirname(backups[kind]));
    const { kept } = await restore(path, backups[kind], noWarning);
    expect(readdirSync(folder)).toEqual(['hunch.db', basename(kept)]);
    expect(statSync(path).mode & 0o777).toBe(0o640);
    expect(await start(path)).toEqual({ state: 'old', warnings: [] });
    expect(filesIn(dirname(backups[kind]))).toEqual(before);

    await restore(path, kept, noWarning);
    expect((await start(path)).state).toBe('new');
  });

  test("takes the backup's own -wal along, and leaves one that is not its own", async () => {
    const { path: backup, backups } = killedWithBackups();
    const path = join(folderForTest(), 'data/hunch.db');
    expect((await restore(path, backup, noWarning)).kept).toBeUndefined();
    expect((await start(path)).state).toBe('new');
    copyFileSync(backups['cp of the stopped bot'], backup);
    await restore(path, backup, noWarning);
    expect((await start(path)).state).toBe('old');
  });

  test.for([
    ['overwritten', (path) => writeFileSync(path, 'no database'.repeat(100))],
    ['cut short', (path) => truncateSync(path, 5000)],
    ['emptied', (path) => truncateSync(path, 0)],
  ])('replaces a database that was %s', async ([, damage]) => {
    const { path, backups } = killedWithBackups();
    damage(path);
    const { kept } = await restore(path, backups['copy-data'], () => {});
    expect([existsSync(kept), await start(path)]).toEqual([true, { state: 'old', warnings: [] }]);
  });

  test('replaces the file behind a symbolic link', async () => {
    const { path, backups } = killedWithBackups();
    const link = join(folderForTest(), 'link.db');
    symlinkSync(path, link);
    await restore(link, backups['copy-data'], noWarning);
    expect([lstatSync(link).isSymbolicLink(), (await start(path)).state]).toEqual([true, 'old']);
  });

  test.runIf(process.getuid?.() === 0)("leaves the database to the bot's user when root runs it", async () => {
    const { path, backups } = killedWithBackups();
    chownSync(path, 1234, 1234);
    await restore(path, backups['copy-data'], noWarning);
    expect(statSync(path)).toMatchObject({ uid: 1234, gid: 1234 });
  });

  const replacing = (make) => (file, path) => {
    renameSync(file, `${file}.old`);
    make(file, path);
  };
  test.for([
    ['is missing', (file) => rmSync(file), 'There is no file'],
    ['is a folder', replacing((file) => mkdirSync(file)), 'There is no file'],
    ['is empty', (file) => truncateSync(file, 0), 'has no Hunch data'],
    ['is cut short', (file) => truncateSync(file, 20_000), 'is damaged'],
    ['is text', (file) => writeFileSync(file, 'no database'.repeat(100)), 'is not a SQLite file'],
    ["is not Hunch's", replacing((file) => edit(file, 'create table recipes (name)')), "not Hunch's"],
    ['is newer', (file) => edit(file, `update meta set value = '99' where name = 'version'`), 'upgrade Hunch'],
    ['is the database itself', replacing((file, path) => linkSync(path, file)), 'is the database itself'],
  ])('changes nothing if the backup %s', async ([, spoil, cause]) => {
    const { path, folder, backups } = killedWithBackups();
    const file = backups['copy-data'];
    spoil(file, path);
    const before = filesIn(folder);
    const { message } = await restore(path, file, noWarning).catch((error) => error);
    expect(message).toContain(cause);
    expect(message).toContain(file);
    expect(filesIn(folder)).toEqual(before);
  });

  test.for([
    ['postgres://ada:hunter2@127.0.0.1:1/db', 'backup.db', /names PostgreSQL.*hunch copy-data/],
    ['hunch.db', 'postgres://ada:hunter2@127.0.0.1:1/db', /^hunch restore takes a file/],
  ])('into %s from %s says what to do instead', async ([databaseUrl, file, sentence]) => {
    const error = await restore(databaseUrl, file, noWarning).catch((error) => error);
    expect([error instanceof HostError, error.message]).toEqual([true, expect.stringMatching(sentence)]);
    expect(error.message).not.toContain('hunter2');
  });
});
