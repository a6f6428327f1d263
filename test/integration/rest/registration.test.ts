import { describe, expect, onTestFinished, test } from 'vitest';
import { COMMANDS } from '../../../commands/index.ts';
import { createApi } from '../../../src/discord/rest/api.ts';
import { fetchApplication } from '../../../src/discord/rest/application.ts';
import { createRest } from '../../../src/discord/rest/rest.ts';
import { systemClock } from '../../../src/platform/clock.ts';
import { createDiscordClock } from '../../../src/discord/clock.ts';
import { registerCommands } from '../../../src/discord/registration/registration.ts';
import { startSandbox } from '../../../src/sandbox/index.ts';
import { register } from '../doctor/host.ts';
import { freshSqlite, openForTest } from '../store/databases.ts';
import { recordingMonitor } from '../../unit/rest/support.ts';

const NAMES = COMMANDS.map(({ definition }) => definition.toJSON().name);
const ALL = NAMES.length;

async function openDiscord(options = {}) {
  const discord = await startSandbox({ rateLimits: false, ...options });
  onTestFinished(() => discord.close());
  /** How many commands each list has. Undefined stands for the global one. */
  const sizes = (...guilds) =>
    guilds.map((guild) => discord.commands(guild).filter(({ guild_id }) => guild_id === guild?.id).length);
  return { discord, home: discord.addGuild(), sizes };
}

/** A copy of the bot with its own data. Each call registers as a start does, and returns what was logged. */
async function copyOfBot(discord, store = undefined) {
  store ??= await openForTest(await freshSqlite());
  return async (guild = undefined) => {
    const { monitor, logged } = recordingMonitor();
    const api = createApi(
      discord.token,
      discord.apiUrl,
      createDiscordClock(systemClock, monitor, () => {}),
      monitor,
    );
    const clock = systemClock;
    const needs = { commands: COMMANDS, rest: createRest(api, 1, clock), store, clock, monitor };
    await registerCommands(needs, await fetchApplication(api, monitor, clock), guild?.id);
    return logged.join('\n');
  };
}

describe('when DISCORD_GUILD_ID changes', () => {
  test('the list from before is cleared, in both directions', async () => {
    const { discord, home, sizes } = await openDiscord();
    const start = await copyOfBot(discord);
    await start();
    expect(await start(home)).toBe('Cleared the commands that an earlier start registered globally');
    expect(sizes(undefined, home)).toEqual([0, ALL]);
    expect(await start()).toBe(`Cleared the commands that an earlier start registered in server ${home.id}`);
    expect([sizes(undefined, home), discord.violations]).toEqual([[ALL, 0], []]);
  });

  test('from one server to another, also if the first has only the commands or has removed the bot', async () => {
    const { discord, home, sizes } = await openDiscord();
    const [start, other] = [await copyOfBot(discord), discord.addGuild({ bot: 'commands' })];
    await start(other);
    await start(home);
    expect(sizes(other, home)).toEqual([0, ALL]);
    discord.kickBot(home);
    expect(await start(other)).toBe('');
  });

  test('global commands stay while other servers use them', async () => {
    const { discord, home, sizes } = await openDiscord();
    const start = await copyOfBot(discord);
    discord.addGuild();
    await start();
    expect(await start(home)).toMatch(/^The global commands were kept/);
    expect(sizes(undefined, home)).toEqual([ALL, ALL]);
  });

  test("a developer with a live bot's token takes nothing from it", async () => {
    const { discord, home, sizes } = await openDiscord();
    const [live, developer] = [await copyOfBot(discord), await copyOfBot(discord)];
    await live();
    await developer(home);
    expect(sizes(undefined)).toEqual([ALL]);
    await live(home);
    await (
      await copyOfBot(discord)
    )(discord.addGuild());
    expect(sizes(home)).toEqual([ALL]);
  });

  test('a wrong id clears nothing', async () => {
    const { discord, home, sizes } = await openDiscord();
    const start = await copyOfBot(discord);
    await start(home);
    await expect(start({ id: '123456789012345678' })).rejects.toThrow('The bot is not in the server');
    expect(sizes(home)).toEqual([ALL]);
  });

  test('what could not be cleared is cleared at the next start', async () => {
    const { discord, home, sizes } = await openDiscord();
    const [start, other] = [await copyOfBot(discord), discord.addGuild({ bot: 'commands' })];
    await start(other);
    discord.inject({ match: ({ path }) => path.includes(other.id), fault: { kind: 'error', code: 50035 } });
    expect(await start(home)).toMatch(/^Could not clear/);
    await start();
    expect(sizes(undefined, home, other)).toEqual([ALL, 0, 0]);
  });

  test("only Hunch's commands are taken out of a list, and a list that another program has replaced stays", async () => {
    const { discord, home, sizes } = await openDiscord();
    const [start, other] = [await copyOfBot(discord), discord.addGuild()];
    await start(home);
    await register(discord, [...NAMES.slice(2), 'other'], home);
    await start(other);
    expect(discord.commands(home)).toMatchObject([{ name: 'other' }]);
    await register(discord, ['help', 'stats', 'setup'], other);
    expect([await start(), sizes(other)]).toEqual(['', [3]]);
  });

  test('a record with a key that this release does not know is still read', async () => {
    const { discord, home, sizes } = await openDiscord();
    const store = await openForTest(await freshSqlite());
    const value = JSON.stringify({ isGlobal: false, servers: [home.id], hasSearched: false });
    await store.write((db) =>
      db
        .insertInto('meta')
        .values({ name: `commands:${discord.botId}`, value })
        .execute(),
    );
    await register(discord, NAMES, home);
    const start = await copyOfBot(discord, store);
    await start();
    expect(sizes(undefined, home)).toEqual([ALL, 0]);
  });
});

test("a global start reads no server's list that it has not written", async () => {
  const { discord } = await openDiscord();
  const start = await copyOfBot(discord);
  await start();
  expect(discord.requests.map(({ route }) => route)).toEqual(['getApplication', 'putCommands']);
});

test('an Entry Point command stays as it is, when the global list is written and when it is cleared', async () => {
  const { discord, home, sizes } = await openDiscord({ activities: true });
  const [launch] = discord.commands();
  expect(await register(discord, ['guess'])).toMatchObject({ code: 50240 });
  const start = await copyOfBot(discord);
  expect([await start(), sizes(undefined)]).toEqual(['', [ALL + 1]]);
  await start(home);
  expect([discord.commands(), discord.violations]).toMatchObject([[launch], []]);
});
