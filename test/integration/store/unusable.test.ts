import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import pg from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import { HostError } from '../../../src/platform/host-error.ts';
import { ServiceError } from '../../../src/platform/service-error.ts';
import { copyData } from '../../../src/store/copy.ts';
import { withPlainSslMode } from '../../../src/store/drivers/postgres-url.ts';
import { dialectFor, openStore, unusableDatabaseError } from '../../../src/store/store.ts';
import { freshPostgres, freshSqlite, hasPostgres, onPostgres, openForTest } from './databases.ts';

const PASSWORD = 'hunter2';
const failure = (code, message) => Object.assign(new Error(message), { code });
const refusalOf = (url) => openStore(url).catch((error) => error);

function expectCure(error, cure) {
  expect(error).toBeInstanceOf(HostError);
  expect(error.message).toMatch(cure);
  expect(error.message).not.toMatch(new RegExp(`\n|${PASSWORD}`));
}

async function listening(where, answer) {
  const server = createServer((socket) => socket.once('data', () => socket.end(answer))).listen(where);
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return server;
}

const LOOPBACK = { host: '127.0.0.1', port: 0 };
const urlOf = (server) => `postgres://ada:${PASSWORD}@127.0.0.1:${server.address().port}/db`;

/** PostgreSQL's ErrorResponse. */
function fatal(code, message) {
  const bytes = Buffer.from(`E....SFATAL\0C${code}\0M${message}\0\0`);
  bytes.writeInt32BE(bytes.length - 1, 1);
  return bytes;
}

describe('PostgreSQL', () => {
  const NO_ENTRY = 'no pg_hba.conf entry for host "127.0.0.1", user "ada", database "db"';

  test.each([
    ['demands TLS', '', fatal('28000', `${NO_ENTRY}, no encryption`), 'set sslmode=verify-full'],
    ['is a pooler that demands TLS', '', fatal('08P01', 'SSL required'), 'set sslmode=verify-full'],
    ['has no TLS', '?sslmode=require', 'N', /sslmode=disable.*unencrypted/],
    [
      'wants another password',
      '',
      fatal('28P01', 'password authentication failed'),
      'correct the user and the password',
    ],
    ['lacks the user', '', fatal('28000', 'role "ada" does not exist'), 'createuser'],
    ['lacks the database', '', fatal('3D000', 'database "db" does not exist'), 'createdb'],
    ['hangs up', '', '', "the port is PostgreSQL's"],
    ['has a CA file that is missing', '?sslrootcert=no-such.pem', '', /no-such\.pem.*sslrootcert.*full path/],
  ])('a server that %s', async (_what, options, answer, cure) =>
    expectCure(await refusalOf(urlOf(await listening(LOOPBACK, answer)) + options), cure),
  );

  test('a refused connection keeps its code, for whoever wants to wait for the network', async () => {
    const server = await listening(LOOPBACK, '');
    const url = urlOf(server);
    await once(server.close(), 'close');
    const error = await refusalOf(url);
    expectCure(error, 'nothing listens there');
    expect(error.cause.code).toBe('ECONNREFUSED');
  });

  const UNTRUSTED = /sslrootcert=.*sslmode=no-verify.*pose as the server/;
  test.each([
    ['DEPTH_ZERO_SELF_SIGNED_CERT', 'self-signed certificate', UNTRUSTED],
    ['SELF_SIGNED_CERT_IN_CHAIN', 'self-signed certificate in certificate chain', UNTRUSTED],
    ['UNABLE_TO_VERIFY_LEAF_SIGNATURE', 'unable to verify the first certificate', UNTRUSTED],
    ['ERR_TLS_CERT_ALTNAME_INVALID', "Hostname/IP does not match certificate's altnames", 'is for another host'],
    ['CERT_HAS_EXPIRED', 'certificate has expired', /clock.*renew/],
    ['28000', `${NO_ENTRY}, SSL encryption`, /\): allow this machine and user/],
    ['28000', 'Peer authentication failed for user "ada"', "the system's user"],
    ['', 'SASL: SCRAM-SERVER-FIRST-MESSAGE: client password must be a string', 'wants a password'],
    ['42501', 'permission denied for schema public', 'GRANT USAGE, CREATE ON SCHEMA'],
    ['42501', 'permission denied for table meta', "owns Hunch's tables"],
    ['25006', 'cannot execute CREATE TABLE in a read-only transaction', 'primary server'],
    ['ENOTFOUND', 'getaddrinfo ENOTFOUND db', 'no host has that name'],
    ['EAI_AGAIN', 'getaddrinfo EAI_AGAIN db', 'network and DNS'],
    ['', 'Connection terminated due to connection timeout', 'did not answer in time'],
    ['XX000', 'something new\non two lines', '(XX000: something new on two lines): check that it is reachable'],
  ])('%s %j', async (code, message, cure) => {
    const dialect = await dialectFor(`postgres://ada:${PASSWORD}@127.0.0.1/db`);
    expectCure(unusableDatabaseError(dialect, new ServiceError('database', failure(code, message))), cure);
  });

  test.each([
    ['sslmode=prefer', {}],
    ['sslmode=require', {}],
    ['sslmode=verify-ca', {}],
    ['sslrootcert=system', {}],
    ['sslrootcert=system&sslmode=require&uselibpqcompat=true', {}],
    ['sslmode=no-verify', { rejectUnauthorized: false }],
    ['uselibpqcompat=true&sslmode=require', { rejectUnauthorized: false }],
    ['sslmode=disable', false],
  ])('%s gives the TLS options %j, with no warning', async (options, ssl) => {
    const warnings = [];
    const collect = (warning) => warnings.push(warning.message);
    process.on('warning', collect);
    onTestFinished(() => void process.off('warning', collect));
    expect(new pg.Client(withPlainSslMode(`postgres://127.0.0.1/db?${options}`)).ssl).toEqual(ssl);
    await new Promise(setImmediate);
    expect(warnings).toEqual([]);
  });

  test.each([
    [`postgres://ada:${PASSWORD}@/db?host=/run/postgresql`, 'postgres:///db?host=/run/postgresql'],
    [`postgresql:///db?password=${PASSWORD}&host=/tmp&port=5433`, 'postgresql:///db?host=/tmp&port=5433'],
    [`postgres://ada@corp:p@${PASSWORD}@h:1/db?sslmode=require`, 'postgres://h:1/db'],
  ])('%s is logged as %s', async (url, name) => expect((await dialectFor(url)).name).toBe(name));

  test('a password with a ? is not logged where no database is named', async () =>
    expectCure(await dialectFor(`postgres://ada:12?${PASSWORD}@h`).catch((error) => error), 'percent-encode'));

  test.each(['a/', '12/', '/', '#', '12?', 'a@b/', 'a@b#'])(
    'a password that begins with %s is not logged',
    async (start) =>
      expectCure(await dialectFor(`postgres://ada:${start}${PASSWORD}@h/db`).catch((error) => error), 'percent-encode'),
  );

  test.skipIf(process.platform === 'win32')('the socket form reaches the socket in its folder', async () => {
    const folder = dirname(dirname(await freshSqlite()));
    const url = `postgres://ada:${PASSWORD}@/db?host=${folder}&port=5432`;
    expectCure(await refusalOf(url), 'no server has its socket there');
    await listening({ path: join(folder, '.s.PGSQL.5432') }, fatal('3D000', 'answered on the socket'));
    expectCure(await refusalOf(url), 'answered on the socket');
    expectCure(await copyData(url, join(folder, 'copy.db')).catch((error) => error), 'answered on the socket');
  });

  test.skipIf(!hasPostgres)('a real server with no schema to create tables in', async () => {
    const url = await freshPostgres();
    await onPostgres(url, 'drop schema public');
    expectCure(await refusalOf(url), 'may not create tables');
  });
});

describe('SQLite', () => {
  test('a path that is a folder, or lies under a file', async () => {
    const path = await freshSqlite();
    mkdirSync(path, { recursive: true });
    expectCure(await refusalOf(path), 'that is a folder');
    writeFileSync(join(path, 'file'), '');
    for (const rest of ['hunch.db', 'deeper/hunch.db'])
      expectCure(await refusalOf(join(path, 'file', rest)), 'its folder cannot be made');
  });

  test.each([
    ['read-only', { readonly: true }, '', 'write to both the file and the folder'],
    ['full', {}, 'pragma max_page_count = 1', 'the disk is full'],
    ['locked', { timeout: 0 }, '', 'keeps it locked'],
  ])('a file that is %s', async (state, options, prepare, cure) => {
    const path = await freshSqlite();
    await (await openForTest(path)).close();
    const [holder, database] = [new Database(path), new Database(path, options)];
    onTestFinished(() => [holder, database].forEach((one) => one.close()));
    if (state === 'locked') holder.exec('begin immediate');
    const write = async () => database.exec(`${prepare}; create table big as select zeroblob(1000000)`);
    expectCure(unusableDatabaseError(await dialectFor(path), await write().catch((error) => error)), cure);
  });

  const run = (sql) => (path) => new Database(path).exec(sql).close();

  test.each([
    ['from a newer version', run(`update meta set value = '99' where name = 'version'`)],
    ['is damaged', (path) => writeFileSync(path, readFileSync(path).fill(0xff, 8192, 8192 + 4096))],
    ['not a SQLite file', (path) => writeFileSync(path, 'A shopping list, saved under the wrong name.')],
    ["not Hunch's", run('drop table meta')],
  ])('a file that Hunch calls "%s" is left as it was', async (verdict, spoil) => {
    const path = await freshSqlite();
    await (await openStore(path)).close();
    spoil(path);
    const before = readFileSync(path);
    expectCure(await refusalOf(path), new RegExp(`^The database at .*hunch\\.db .*${verdict}.*left untouched`));
    expect(readFileSync(path).equals(before)).toBe(true);
  });

  test.each([
    [
      'ERR_DLOPEN_FAILED',
      "The module 'better_sqlite3.node'\nwas compiled against a different Node.js version using\nNODE_MODULE_VERSION 115.",
      /another version of Node.*npm rebuild better-sqlite3/,
    ],
    ['ERR_DLOPEN_FAILED', 'better_sqlite3.node: invalid ELF header', /another system.*npm rebuild better-sqlite3/],
    [
      '',
      'Could not locate the bindings file. Tried:\n → build/better_sqlite3.node',
      /not built.*npm rebuild.*compiler/,
    ],
    ['EROFS', "EROFS: read-only file system, mkdir '/app/data'", 'the disk is read-only'],
    ['EACCES', "EACCES: permission denied, mkdir '/app/data'", "let the bot's user write"],
    ['SQLITE_IOERR_SHMSIZE', 'disk I/O error', 'has room'],
  ])('%s %j', async (code, message, cure) =>
    expectCure(unusableDatabaseError(await dialectFor(await freshSqlite()), failure(code, message)), cure),
  );
});

test.each([
  [`psql 'postgres://ada:${PASSWORD}@h/db'`, 'a URL with other text before it'],
  [`host=h user=ada password=${PASSWORD}`, 'a list such as'],
  [`ada_1:${PASSWORD}@h:5432/db`, 'lacks its postgres://'],
  ['${{Postgres.DATABASE_URL}}', 'the name of a variable'],
  ['<data/hunch.db>', 'something in brackets'],
  ['DATABASE_URL=hunch.db', 'a whole line'],
])('%s is not taken for a file', async (url, what) => expectCure(await dialectFor(url).catch((error) => error), what));

test.each(['C:\\bots\\me@home/hunch.db', 'C:/bots/me@home/hunch.db', '[bots]/hunch.db', '/srv/host=1/hunch.db'])(
  '%s is a file',
  async (path) => expect((await dialectFor(path)).name).toMatch(/hunch\.db$/),
);
