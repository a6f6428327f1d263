// A process that cannot reach Discord at its start. The pauses, timeouts and logins are tested in test/integration.
import { describe, test } from 'vitest';
import { startSandbox } from '../../../src/sandbox/index.ts';
import { healthOf, timesLogged, WATCHED } from '../../harness/monitoring.ts';
import { launchBot } from '../../harness/process.ts';

const ONLINE = /Invite it to a server/;

/** Starts the bot once `prepare` has set up its faults, and does not wait for it to come online. */
async function startInto({ onTestFinished }, prepare) {
  const discord = await startSandbox();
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
});
