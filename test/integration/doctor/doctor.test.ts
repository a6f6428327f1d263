import { chmodSync, copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { COMMANDS } from '../../../commands/index.ts';
import { whereTokenWasSought } from '../../../src/cli/advice.ts';
import { inviteLink } from '../../../src/discord/interactions/permissions.ts';
import { checkClock } from '../../../src/cli/doctor/application.ts';
import { checkDatabase } from '../../../src/cli/doctor/database.ts';
import { checkNode } from '../../../src/cli/doctor/doctor.ts';
import { systemClock } from '../../../src/platform/clock.ts';
import { readPackage } from '../../../src/platform/installation.ts';
import { MIGRATIONS } from '../../../src/store/migrations/migrations.ts';
import { startFront } from '../../harness/front.ts';
import { tempFolder } from '../../harness/process.ts';
import { freshPostgres, freshSqlite, hasPostgres, onPostgres, openForTest } from '../store/databases.ts';
import { hurriedClock, openHost, register } from './host.ts';

const NAMES = COMMANDS.map(({ definition }) => definition.toJSON().name);
const everything = () => true;

describe.concurrent('hunch doctor', () => {
  test('finds nothing wrong with a good setup, and only reads', async ({ expect, onTestFinished }) => {
    const { discord, folder, doctor } = await openHost({ onTestFinished });
    await register(discord, NAMES);
    const { code, lines, problems, output } = await doctor();
    expect([code, problems]).toEqual([0, []]);
    expect(Object.keys(lines).join()).toBe(
      'Node,.env,Settings,SQLite,Database,Token,Clock,Message Content,Install types,Install link,Invites,Endpoint URL,Commands,Servers,Logins',
    );
    expect(new Set(discord.requests.slice(1).map(({ method }) => method))).toEqual(new Set(['GET']));
    expect([discord.gatewayAttempts, discord.violations, readdirSync(folder)]).toEqual([[], [], []]);
    expect(output).not.toContain(discord.token);
  });

  test.for([
    [{ messageContent: false }, 0, 'Message Content', /^warn .*Privileged Gateway Intents/],
    [{ userInstall: false }, 0, 'Install types', /^warn .*tick Installation > User Install/],
    [{ interactionsEndpointUrl: 'https://example.com/hunter2' }, 1, 'Endpoint URL', /^FAIL .*General Information/],
    [{ logins: { remaining: 400, resetAfterMs: 3_990_000 } }, 0, 'Logins', /^warn 400 of .* waits 10 s/],
    [{ logins: { remaining: 2, resetAfterMs: 600_000 } }, 1, 'Logins', /^FAIL 2 of .* back in 10 min/],
  ])('names the cure for %j', async ([options, exitCode, topic, line], { expect, onTestFinished }) => {
    const { discord, doctor } = await openHost({ onTestFinished }, options);
    await register(discord, NAMES);
    const { code, lines, problems, output } = await doctor();
    expect([code, problems, lines[topic]]).toEqual([exitCode, [topic], expect.stringMatching(line)]);
    expect(output).not.toContain('hunter2');
  });

  test.for([
    [{ DISCORD_TOKEN: 'wrong' }, undefined, /^FAIL Discord rejected DISCORD_TOKEN/],
    [{ DISCORD_TOKEN: '' }, undefined, /^FAIL DISCORD_TOKEN is not set.*\.env, which does not exist/],
    [{ DISCORD_TOKEN: 'two pieces' }, undefined, /^skip It needs a valid DISCORD_TOKEN/],
    [{}, { kind: 'reset' }, /^FAIL Discord cannot be reached/],
    [{}, { kind: 'hang' }, /^FAIL Discord cannot be reached \(Discord did not answer in time/],
    [{}, { kind: 'page', status: 403 }, /^FAIL Discord turns this address away/],
    [{}, { kind: 'rateLimit', retryAfterMs: 59_000 }, /^FAIL Discord is rate limiting the bot: try again in 60 s/],
  ])('with %j and the fault %j, does the rest', async ([env, fault, line], { expect, onTestFinished }) => {
    const { discord, channel, doctor } = await openHost({ onTestFinished });
    if (fault) discord.inject({ match: everything, fault });
    const timeOutOnArrival = (_ms, giveUp) => (
      void discord.waitFor(() => discord.requests.length > 0).then(giveUp),
      { cancel() {} }
    );
    const clock = fault?.kind === 'hang' ? { ...systemClock, after: timeOutOnArrival } : systemClock;
    const { code, lines } = await doctor(env, channel.id, clock);
    expect([code, lines.Token, lines.Database]).toEqual([1, expect.stringMatching(line), expect.stringMatching(/^ok/)]);
    expect(discord.history(channel)).toEqual([]);
  });

  const INVITED_WITH = new URL(inviteLink('1')).searchParams.get('permissions');
  const installing = (scopes, permissions) => ({
    integration_types_config: { 0: { oauth2_install_params: { scopes, permissions } }, 1: {} },
  });
  const [COMMANDS_ONLY, WITH_BOT] = [['applications.commands'], ['applications.commands', 'bot']];

  test.for([
    [installing(COMMANDS_ONLY, '0'), 'Install link', /^warn .*only the commands.*scope bot.*View Channel, .*Reactions/],
    [{ install_params: { scopes: COMMANDS_ONLY, permissions: '0' } }, 'Install link', /^warn .*only the commands/],
    [installing(WITH_BOT, String(INVITED_WITH - 64)), 'Install link', /^warn .*Guild Install add Add Reactions\.$/],
    [installing(WITH_BOT, INVITED_WITH), 'Install link', /^ok The Add App button adds the bot/],
    [installing(WITH_BOT, '8'), 'Install link', /^ok The Add App button adds the bot/],
    [
      { ...installing(COMMANDS_ONLY, '0'), custom_install_url: 'https://example.com' },
      'Install link',
      /^ok .*own link/,
    ],
    [{ bot_public: false }, 'Invites', /^ok Only you .*switch on Bot > Public Bot/],
    [{ bot_require_code_grant: true }, 'Invites', /^warn No invite link works.*Requires OAuth2 Code Grant/],
  ])('says how an application with %j is added to servers', async ([application, topic, line], context) => {
    const { discord, doctor } = await openHost(context);
    const { lines } = await doctor({ DISCORD_API_URL: await startFront(context, discord, { application }) });
    context.expect(lines[topic]).toMatch(line);
  });

  test('one request that fails costs one line', async ({ expect, onTestFinished }) => {
    const { discord, doctor } = await openHost({ onTestFinished });
    discord.inject({ match: ({ route }) => route === 'getCommands', fault: { kind: 'status', status: 502 } });
    expect((await doctor()).problems).toEqual(['Commands']);
  });

  test('names every bad setting, and uses the good ones', async ({ expect, onTestFinished }) => {
    const { folder, doctor } = await openHost({ onTestFinished });
    writeFileSync(join(folder, '.env'), 'LOG_LEVEL=loud\nSHARD_IDS=1\nSHARD_COUNT=2\nDISCORD_TOKEN=old');
    const { code, lines, output } = await doctor({ METRICS_PORT: 'high' });
    expect(output.match(/(?<=^FAIL +Settings +)\w+/gm)).toEqual(['LOG_LEVEL', 'METRICS_PORT']);
    expect(lines['.env']).toContain(`Read ${join(folder, '.env')}, but the environment overrides its DISCORD_TOKEN:`);
    expect([code, lines.Token]).toEqual([1, expect.stringMatching(/^ok/)]);
  });

  test('keeps a secret on the wrong line out of the report', async ({ expect, onTestFinished }) => {
    const { discord, folder, doctor } = await openHost({ onTestFinished });
    for (const value of [discord.token, 'host=db password=hunter2', '/me:hunter2@db/hunch']) {
      const { output, lines } = await doctor({ DATABASE_URL: join(folder, value) });
      expect(lines.Database).toContain('…');
      for (const secret of [discord.token, 'hunter2']) expect(output).not.toContain(secret);
    }
  });

  test('reports commands that are missing or doubled', async ({ expect, onTestFinished }) => {
    const { discord, guild, doctor } = await openHost({ onTestFinished });
    expect((await doctor()).lines.Commands).toMatch(/^warn None is registered globally/);
    await register(discord, NAMES.slice(1));
    await register(discord, NAMES, guild);
    await register(discord, ['other'], discord.addGuild());
    const global = await doctor();
    expect(global.lines.Commands).toMatch(/^warn Not registered globally: \/guess\./);
    expect(global.lines.Servers).toContain(`warn Commands are listed twice in server ${guild.id}, which`);
    const local = await doctor({ DISCORD_GUILD_ID: guild.id });
    expect([local.problems, local.lines.Servers]).toEqual([
      ['Servers'],
      expect.stringContaining('Unset DISCORD_GUILD_ID'),
    ]);
    const astray = await doctor({ DISCORD_GUILD_ID: '123456789012345678' });
    expect([astray.code, astray.lines.Commands]).toEqual([
      1,
      expect.stringMatching(/^FAIL The bot is not in the server/),
    ]);
  });

  test('gives the invite link to a bot that is in no server', async ({ expect, onTestFinished }) => {
    const { discord, guild, doctor } = await openHost({ onTestFinished });
    discord.kickBot(guild);
    expect((await doctor()).lines.Servers).toMatch(/^warn The bot is in no server yet.*oauth2/);
  });
});

describe('the database check', () => {
  const line = async (url, clock = undefined) => Object.values(await checkDatabase(url, true, clock)).join(' ');

  async function oldDatabase() {
    const path = await freshSqlite();
    mkdirSync(dirname(path));
    copyFileSync(new URL('../../fixtures/format-1.db', import.meta.url), path);
    return path;
  }

  test('leaves an older format as it is', async () => {
    const path = await oldDatabase();
    const before = readFileSync(path);
    expect(await line(path)).toBe(`ok ${path} is at format 1. The next start migrates it to ${MIGRATIONS.length}.`);
    expect(readFileSync(path).equals(before)).toBe(true);
    expect(readdirSync(dirname(path)).filter((name) => name.includes('bak'))).toEqual([]);
  });

  test('works beside a bot that is in the middle of a write', async () => {
    const path = await freshSqlite();
    const store = await openForTest(path);
    const found = await store.write(async (db) => {
      await db.insertInto('meta').values({ name: 'busy', value: '' }).execute();
      return line(path);
    });
    expect(found).toMatch(/^ok .* may be written/);
  });

  test('does not wait for ever for a lock', async ({ onTestFinished }) => {
    const path = await oldDatabase();
    const other = new Database(path).exec('pragma locking_mode = exclusive; begin exclusive');
    onTestFinished(() => void other.close());
    expect(await line(path, hurriedClock)).toMatch(/^FAIL .* is locked/);
  });

  test('refuses a damaged file, and a path through a file', async () => {
    const path = await oldDatabase();
    writeFileSync(path, 'not a database'.repeat(100));
    expect(await line(path)).toMatch(/^FAIL .* is damaged/);
    expect(await line(join(path, 'hunch.db'))).toMatch(/^FAIL .* is not a folder/);
  });

  test.runIf(process.getuid?.())('notices a file that may not be written', async () => {
    const path = await oldDatabase();
    chmodSync(path, 0o444);
    expect(await line(path)).toMatch(/^FAIL .* cannot be written: EACCES/);
  });

  test.runIf(hasPostgres)('makes no table in PostgreSQL, and notices a server that is read-only', async () => {
    const url = await freshPostgres();
    expect(await line(url)).toMatch(/^ok .* has no data yet/);
    expect(await onPostgres(url, "select 1 from pg_tables where schemaname = 'public'")).toEqual([]);
    await openForTest(url);
    expect(await line(url)).toMatch(/^ok .* may be written/);
    await onPostgres(url, `alter database ${new URL(url).pathname.slice(1)} set default_transaction_read_only = on`);
    expect(await line(url)).toMatch(/^FAIL .* it is read-only/);
  });
});

test.each([
  [400, /^Within 1 s/],
  [90_500, /90 s ahead of Discord's/],
  [-59_500, /60 s behind Discord's/],
])('a clock that is %i ms past the header', (leadMs, text) => {
  const date = 'Wed, 09 Jan 2030 12:00:00 GMT';
  expect(checkClock(date, 0, Date.parse(date) + leadMs).text).toMatch(text);
});

test.each([
  ['warn', ['20.9.0', '21.7.3', '22.11.0', '23.1.0']],
  ['ok', ['20.19.0', '22.12.0', '24.0.0', '100.0.0']],
])("Node's version gets %s for %j", (status, versions) =>
  expect(versions.map((version) => checkNode(version, readPackage().engines.node).status)).toEqual(
    Array(4).fill(status),
  ),
);

test("a .env in Hunch's own folder is pointed out only if the working folder has none", () => {
  const [working, own] = [tempFolder(), tempFolder()];
  expect(whereTokenWasSought(working, own)).not.toContain(own);
  writeFileSync(join(own, '.env'), '');
  expect(whereTokenWasSought(working, own)).toContain(`start Hunch from ${own}.`);
  writeFileSync(join(working, '.env'), '');
  expect(whereTokenWasSought(working, own)).toBe(`Hunch looked in the environment and in ${join(working, '.env')}.`);
});
