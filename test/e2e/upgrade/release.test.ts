// Whatever was written against a release has to keep working. A release's fixture is never changed: add another.
import { copyFileSync, existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { startSandbox } from '../../../src/sandbox/index.ts';
import { query } from '../../harness/database.ts';
import { runHunch, startBot, tempFolder } from '../../harness/process.ts';
import { isPrivate, useServer } from '../../harness/server.ts';

const fixture = (name) => new URL(`../../fixtures/${name}`, import.meta.url);
const RELEASE = JSON.parse(readFileSync(fixture('release-1.json'), 'utf8'));

const server = useServer({}, { METRICS_PORT: '0' });

describe.concurrent('commands', () => {
  const NOT_UNDERSTOOD = /I do not know that command|Something went wrong/;

  test.each(Object.entries(RELEASE.commands))('/%s takes all that it took, and asks no more', (fullName, pinned) => {
    const [name, subcommand] = fullName.split(' ');
    const command = server.discord.commands().find((one) => one.name === name);
    const { options = [] } = subcommand ? command.options.find((one) => one.name === subcommand) : command;
    expect(command.contexts ?? [0, 1]).toEqual(expect.arrayContaining(pinned.inDms ? [0, 1] : [0]));

    const required = (list) => list.filter((option) => option.required).map((option) => option.name);
    expect(required(pinned.options)).toEqual(expect.arrayContaining(required(options)));
    for (const was of pinned.options) {
      const now = options.find((option) => option.name === was.name);
      expect(now?.type, was.name).toBe(was.type);
      for (const least of ['min_value', 'min_length'])
        expect(now[least] ?? -Infinity, was.name).toBeLessThanOrEqual(was[least] ?? -Infinity);
      for (const most of ['max_value', 'max_length'])
        expect(now[most] ?? Infinity, was.name).toBeGreaterThanOrEqual(was[most] ?? Infinity);
      if (now.choices) expect(now.choices.map(({ value }) => value)).toEqual(expect.arrayContaining(was.choices));
    }
  });

  /** By Discord's number for the type of the option. */
  const samples = ({ type, choices }, player) =>
    choices ?? { 3: ['30m'], 4: [7], 5: [true], 6: [player.user], 8: [server.guild.id] }[type];

  test.each(Object.entries(RELEASE.commands))('/%s is answered, with each option and choice', async (name, pinned) => {
    const { player } = server.table();
    const given = (option) => samples(option, player).map((value) => ({ [option.name]: value }));
    const required = Object.assign({}, ...pinned.options.filter((option) => option.required).flatMap(given));
    for (const options of [{}, ...pinned.options.flatMap(given)]) {
      const reply = await server
        .table()
        .join('ManageGuild')
        .command(name, { ...required, ...options });
      expect(reply.content, JSON.stringify(options)).not.toMatch(NOT_UNDERSTOOD);
      expect(reply.content, JSON.stringify(options)).not.toMatch(/has no meaning|You need/);
    }
  });
});

test.for(['daily-ask:20000:3', 'no-such-action'])(
  'the button "%s", which nothing handles, is answered politely',
  async (customId) => {
    const { player } = server.table();
    const card = await player.command('help');
    const reply = await player.click({ ...card, buttons: [{ label: 'Old', customId }] }, 'Old');
    expect([reply.content, isPrivate(reply)]).toEqual([
      expect.stringContaining('I do not know that command or button'),
      true,
    ]);
  },
);

test("a seed with a colon in it survives a button's id", async () => {
  const { player } = server.table();
  const card = await player.command('help');
  const reply = await player.click(
    { ...card, buttons: [{ label: 'Go', customId: 'start:private:guess:max=9:a:b' }] },
    'Go',
  );
  const [{ data }] = query(server, 'select data from sessions where id = ?', reply.origin.id);
  expect(JSON.parse(data)).toMatchObject({ placement: 'private', rng: { seed: 'a:b' }, state: { range: { max: 9 } } });
});

async function freePort() {
  const listener = createServer();
  await new Promise((resolve) => listener.listen(0, '127.0.0.1', resolve));
  const { port } = listener.address();
  await new Promise((resolve) => listener.close(resolve));
  return String(port);
}

test('every setting takes effect', async ({ onTestFinished }) => {
  const discord = await startSandbox();
  onTestFinished(() => discord.close());
  const [guild, cwd] = [discord.addGuild(), tempFolder()];
  const live = {
    DISCORD_TOKEN: discord.token,
    DISCORD_API_URL: discord.apiUrl,
    DISCORD_GUILD_ID: guild.id,
    DATABASE_URL: 'elsewhere.db',
    METRICS_PORT: await freePort(),
    METRICS_HOST: 'localhost',
    SHARD_COUNT: '3',
    SHARD_IDS: '0,2',
  };
  const bot = await startBot(discord, { cwd, env: live });
  onTestFinished(() => bot.stop());
  expect([discord.commands().length, discord.commands(guild).length > 0]).toEqual([0, true]);
  expect(existsSync(join(cwd, 'elsewhere.db'))).toBe(true);
  expect((await fetch(`http://localhost:${live.METRICS_PORT}/metrics`)).status).toBe(200);
  expect(bot.output()).toMatch(/metrics on localhost:[^]*"shardCount":3/);
  expect(discord.connectedShards().sort()).toEqual([0, 2]);

  const local = { PLAYGROUND_PORT: await freePort(), LOG_LEVEL: 'silent' };
  const playground = runHunch([], { env: local });
  onTestFinished(() => playground.stop());
  await playground.printed(new RegExp(`playground is at http://127.0.0.1:${local.PLAYGROUND_PORT}`));
  expect(playground.output()).not.toContain('Games are saved in');

  const production = { NODE_ENV: 'production' };
  expect(await runHunch([], { env: production }).exited).toBe(1);
  expect(Object.keys({ ...live, ...local, ...production }).sort()).toEqual(RELEASE.settings.toSorted());
});

test.concurrent.for(RELEASE.commandLines)('hunch $args', async ({ args, input, prints }, { expect }) => {
  const cwd = tempFolder();
  copyFileSync(fixture('format-1.db'), join(cwd, 'old.db'));
  const env = { DATABASE_URL: 'old.db', PLAYGROUND_PORT: '0' };
  const run = runHunch(args, { cwd, input, env });
  if (args[0] === 'playground') await run.printed(new RegExp(prints)).finally(run.stop);
  expect([await run.exited, run.output()]).toEqual([0, expect.stringContaining(prints)]);
});

describe('monitoring', () => {
  const get = (path) => fetch(`http://${/metrics on ([\d.:]+)/.exec(server.bot.output())[1]}${path}`);

  test.each(Object.entries(RELEASE.routes))('%s is served', async (path, part) => {
    const response = await get(path);
    expect([response.status, await response.text()]).toEqual([200, expect.stringContaining(part)]);
  });

  test.each(Object.entries(RELEASE.metrics))('%s keeps its type and series', async (name, { type, series }) => {
    const text = await (await get('/metrics')).text();
    expect(text).toContain(`# TYPE ${name} ${type}\n`);
    for (const suffix of series) expect(text).toContain(`\n${name}${suffix} `);
  });
});
