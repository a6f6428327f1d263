// The whole bot against a gateway or an API that fails at its start.
import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, test } from 'vitest';
import { startSandbox } from '../../../src/sandbox/index.ts';
import { SEED } from '../../harness/cards.ts';
import { healthOf, WATCHED } from '../../harness/monitoring.ts';
import { tempFolder } from '../../harness/process.ts';
import { launchBot } from '../../harness/virtual/bot.ts';
import { ownServer } from '../../harness/virtual/server.ts';

/** Starts the bot once `prepare` has set up its faults, and does not wait for it to come online. */
async function startInto({ onTestFinished }, prepare, sandboxOptions = {}) {
  const discord = await startSandbox(sandboxOptions);
  const lift = prepare(discord);
  const cwd = tempFolder();
  const bot = launchBot(discord, { cwd, env: WATCHED });
  onTestFinished(async () => {
    await bot.stop('SIGKILL');
    await discord.close();
    rmSync(cwd, { recursive: true });
  });
  return { discord, bot, lift };
}

const attempts = ({ gatewayAttempts }, kind) => gatewayAttempts.filter((attempt) => attempt.kind === kind);

describe('a start', () => {
  test('outlives a handshake that never ends', async (context) => {
    const { discord, bot, lift } = await startInto(context, (sandbox) => sandbox.breakGateway('stalls'));
    await discord.waitFor(() => discord.gatewayAttempts.length > 0);
    lift();
    await bot.printed(/Cannot reach Discord's gateway/);
    await bot.online;
    // This also breaks the first connection, if it is still open.
    await discord.close();
    await bot.printed(/Lost the connection to Discord/);
    context.expect((await healthOf(bot)).status).toBe(503);
  });

  test('plays while registering the commands hangs, and tries that again', async (context) => {
    const isPut = ({ route }) => route === 'putCommands';
    const hang = { match: isPut, times: Infinity, fault: { kind: 'hang', afterApplying: true } };
    const { discord, lift } = await startInto(context, (sandbox) => sandbox.inject(hang));
    await discord.waitFor(() => discord.requests.some(isPut) && discord.connectedShards().length > 0);
    const guess = discord.command(discord.addUser('ada'), discord.addChannel(discord.addGuild()), 'guess');
    context.expect((await discord.replyTo(guess)).content).toContain('Enter a guess');
    lift();
    await discord.waitFor(() => discord.requests.some((request) => isPut(request) && request.status === 200));
  });
});

describe('logins', () => {
  test('that Discord drops come after growing pauses, with a line in the log', async (context) => {
    const { expect } = context;
    const { discord, bot, lift } = await startInto(context, (sandbox) => sandbox.breakGateway('drops'));
    await discord.waitFor(() => attempts(discord, 'identify').length === 4);
    lift();
    await bot.online;
    const times = attempts(discord, 'identify').map(({ at }) => at);
    expect(times[4] - times[3]).toBeGreaterThan(9000);
    expect(bot.output()).toContain('Lost the connection to Discord');
  });

  test("are spread over the day when half of the day's are gone", async (context) => {
    const logins = { remaining: 100, resetAfterMs: 20 * 3_600_000 };
    const { discord, bot } = await startInto(context, () => {}, { logins });
    await bot.printed(/100 more of the day's 1000 logins, so this one waits 72\d s/);
    await sleep(1000);
    context.expect([(await healthOf(bot)).status, discord.gatewayAttempts]).toEqual([503, []]);
  });

  test('wait for the next day when none is left, so the token is not reset', async (context) => {
    const { discord, bot } = await startInto(context, () => {}, { logins: { remaining: 0, resetAfterMs: 8000 } });
    await bot.online;
    context.expect([attempts(discord, 'identify').length, discord.violations]).toEqual([1, []]);
  });

  test('are not spent on a connection that can be resumed', async (context) => {
    const server = await ownServer(context);
    const { discord } = server;
    const { player } = server.table();
    await player.command('guess', SEED);
    const lift = discord.breakGateway('refuses');
    discord.closeGateway(4000);
    await discord.waitFor(() => attempts(discord, 'connect').length > 4);
    player.type('188');
    lift();
    await player.next('You guessed it in 1 try.');
    context.expect(attempts(discord, 'identify')).toHaveLength(1);
  });
});

test('an interaction needs no more than the id of its channel', async (context) => {
  const server = await ownServer(context, { describesChannel: false });
  const { discord, guild } = server;
  const channels = [
    discord.addChannel(guild),
    discord.addThread(discord.addChannel(guild)),
    discord.dm(discord.addUser('ada')),
  ];
  for (const { player } of channels.map(server.table)) {
    await player.answer(await player.command('guess', SEED), 100);
    player.type('188');
    await player.next('You guessed it in 2 tries.');
  }
});
