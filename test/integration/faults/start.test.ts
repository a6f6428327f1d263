import { expect, onTestFinished, test } from 'vitest';
import { COMMANDS } from '../../../commands/index.ts';
import { HostError } from '../../../src/platform/host-error.ts';
import { startSandbox } from '../../../src/sandbox/index.ts';
import { openStore } from '../../../src/store/store.ts';
import { tempFolder } from '../../harness/process.ts';
import { launchBot, startBot } from '../../harness/virtual/bot.ts';

async function openSandbox() {
  const discord = await startSandbox();
  onTestFinished(() => discord.close());
  return discord;
}

test('DISCORD_GUILD_ID registers in that server alone', async () => {
  const discord = await openSandbox();
  const guild = discord.addGuild();
  await (await startBot(discord, { cwd: tempFolder(), env: { DISCORD_GUILD_ID: guild.id } })).stop();
  expect([discord.commands().length, discord.commands(guild).length]).toEqual([0, COMMANDS.length]);
});

test.for([
  [{ DISCORD_TOKEN: '<token>' }, /^DISCORD_TOKEN holds a placeholder/],
  [{ DISCORD_TOKEN: 'wrong' }, /^Discord rejected DISCORD_TOKEN.*Reset Token/],
  [{ DISCORD_GUILD_ID: '123456789012345678' }, /^The bot is not in the server.*oauth2/],
])('a start with %j ends with one sentence', async ([env, sentence]) => {
  const bot = launchBot(await openSandbox(), { cwd: tempFolder(), env });
  const error = await bot.online.catch((error) => error);
  expect([await bot.exited, error instanceof HostError]).toEqual([1, true]);
  expect(error.message.split('\n')).toEqual([expect.stringMatching(sentence)]);
});

test('a DATABASE_URL of another kind is refused', async () => {
  const error = await openStore('mysql://root:hunter2@127.0.0.1/db').catch((error) => error);
  expect(error).toBeInstanceOf(HostError);
  expect(error.message).toMatch(/^A database is named by a file path or a postgres:\/\/ URL, not by "mysql:"/);
});
