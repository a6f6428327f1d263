// How the whole bot starts into each kind of fault. The pauses and timeouts are tested in test/integration/{gateway,rest}.
import { describe, test } from 'vitest';
import { startSandbox } from '../../../src/sandbox/index.ts';
import { launchBot } from '../../harness/process.ts';
import { healthOf, ownServer, SEED, timesLogged, WATCHED } from '../faults/support.ts';

const ONLINE = /Invite it to a server/;

/** Starts the bot once `prepare` has set up its faults, and does not wait for it to come online. */
async function startInto({ onTestFinished }, prepare, sandboxOptions = {}) {
  const discord = await startSandbox(sandboxOptions);
  const lift = prepare(discord);
  const bot = await launchBot(discord, { env: WATCHED });
  onTestFinished(() => bot.stop('SIGKILL').then(() => discord.close()));
  return { discord, bot, lift };
}

const failing = (fault) => (discord) => discord.inject({ match: () => true, times: Infinity, fault });
const attempts = ({ gatewayAttempts }, kind) => gatewayAttempts.filter((attempt) => attempt.kind === kind).length;

describe.concurrent('a start', () => {
  test('with no network, and then a gateway that refuses, says each once and is unhealthy until it is online', async (context) => {
    const { expect } = context;
    const [noNetwork, noGateway] = ['Discord cannot be reached', "Cannot reach Discord's gateway"];
    const { discord, bot, lift } = await startInto(context, failing({ kind: 'reset' }));
    await discord.waitFor(() => discord.requests.length >= 3);
    expect(await healthOf(bot)).toMatchObject({ status: 503, shardsDown: [0] });
    const liftRefusal = discord.breakGateway('refuses');
    lift();
    await discord.waitFor(() => attempts(discord, 'connect') >= 3);
    expect(await healthOf(bot)).toMatchObject({ status: 503, shardsDown: [0] });
    liftRefusal();
    await bot.printed(ONLINE);
    expect([(await healthOf(bot)).status, timesLogged(bot, noNetwork), timesLogged(bot, noGateway)]).toEqual([
      200, 1, 1,
    ]);

    await discord.close();
    await bot.printed(/Lost the connection to Discord/);
    expect((await healthOf(bot)).status).toBe(503);
  });

  test('into a 429 of an hour says so at once, and can be stopped', async (context) => {
    const { discord, bot } = await startInto(context, failing({ kind: 'page', status: 429, retryAfterMs: 3_600_000 }));
    await bot.printed(/holding them back until 20/);
    context.expect([(await healthOf(bot)).status, await bot.stop(), discord.requests.length]).toEqual([503, 0, 1]);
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

  test('with no login left waits for the next day, so the token is not reset', async (context) => {
    const { discord, bot } = await startInto(context, () => {}, { logins: { remaining: 0, resetAfterMs: 3_600_000 } });
    await bot.printed(/0 more of the day's 1000 logins, so this one waits 3[56]\d\d s/);
    context.expect([(await healthOf(bot)).status, await bot.stop()]).toEqual([503, 0]);
    context.expect([discord.gatewayAttempts, discord.violations]).toEqual([[], []]);
  });
});

test.concurrent('an interaction needs no more than the id of its channel', async (context) => {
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
