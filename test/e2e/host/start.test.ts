import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, test } from 'vitest';
import { COMMANDS } from '../../../commands/index.ts';
import { startSandbox } from '../../../src/sandbox/index.ts';
import { runHunch, startBot, tempFolder } from '../../harness/process.ts';

async function sandboxFor({ onTestFinished }, options = {}) {
  const discord = await startSandbox(options);
  onTestFinished(() => discord.close());
  return discord;
}

/** What a host sees of a start that fails: the lines that are not log records. */
async function refusal(expect, run) {
  expect(await run.exited).toBe(1);
  return run
    .output()
    .split('\n')
    .filter((line) => line !== '' && !line.startsWith('{'));
}

describe.concurrent('starting', () => {
  test('the log says how to put the application right, and with user install off, commands do not ask for it', async ({
    expect,
    onTestFinished,
  }) => {
    const discord = await sandboxFor(
      { onTestFinished },
      { userInstall: false, interactionsEndpointUrl: 'https://example.com/hook' },
    );
    const bot = await startBot(discord);
    onTestFinished(() => bot.stop());
    await bot.printed(/User install is off.*Installation > User Install/);
    expect(bot.output()).toMatch(/"warn".*Interactions Endpoint URL is set.*General Information/);
    const places = discord.commands().map(({ integration_types, contexts }) => `${integration_types} in ${contexts}`);
    expect(new Set(places)).toEqual(new Set(['0 in 0,1', '0 in 0']));
    expect(bot.output()).not.toContain('integration_type=1');
  });

  test('a token in .env is enough: commands, an invite link, and the full path of the data', async ({
    expect,
    onTestFinished,
  }) => {
    const discord = await sandboxFor({ onTestFinished });
    const cwd = tempFolder();
    const lines = `\ufeffDISCORD_TOKEN="Bot ${discord.token}"\r\nDISCORD_API_URL=${discord.apiUrl}\r\n`;
    writeFileSync(join(cwd, '.env'), Buffer.from(lines, 'utf16le'));
    const bot = runHunch([], { cwd });
    const [, permissions] = await bot.printed(
      new RegExp(`client_id=${discord.botId}&scope=bot\\+applications.commands&permissions=(\\d+)`),
    );
    // React, view, send, attach, history, create threads, send in threads.
    expect(BigInt(permissions)).toBe([6n, 10n, 11n, 15n, 16n, 35n, 38n].reduce((bits, bit) => bits | (1n << bit), 0n));
    expect(
      discord
        .commands()
        .slice(0, 3)
        .map(({ name }) => name),
    ).toEqual(['guess', 'memory', 'mindreader']);
    expect(await bot.stop()).toBe(0);
    const records = bot
      .output()
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(records[0].msg).toContain(join('data', 'hunch.db'));
    expect(new Set(records.map(({ level }) => level))).toEqual(new Set(['info']));
    expect(bot.output()).not.toContain(discord.token);
  });

  test('DISCORD_GUILD_ID registers in that server alone', async ({ expect, onTestFinished }) => {
    const discord = await sandboxFor({ onTestFinished });
    const guild = discord.addGuild();
    await (await startBot(discord, { env: { DISCORD_GUILD_ID: guild.id } })).stop();
    expect([discord.commands().length, discord.commands(guild).length]).toEqual([0, COMMANDS.length]);
  });

  test.for([
    [{ DISCORD_TOKEN: '<token>' }, /^DISCORD_TOKEN holds a placeholder/],
    [{ DISCORD_TOKEN: 'wrong' }, /^Discord rejected DISCORD_TOKEN.*Reset Token/],
    [{ DISCORD_GUILD_ID: '123456789012345678' }, /^The bot is not in the server.*oauth2/],
    [{ LOG_LEVEL: 'loud' }, /^LOG_LEVEL must be/],
    [
      { DATABASE_URL: 'mysql://root:hunter2@127.0.0.1/db' },
      /^A database is named by a file path or a postgres:\/\/ URL, not by "mysql:"/,
    ],
    [
      { DISCORD_TOKEN: '', NODE_ENV: 'production' },
      /^DISCORD_TOKEN is not set.* looked .* for .*hunch-.*\.env, which does not exist/,
    ],
  ])('%j gets one sentence', async ([env, sentence], { expect, onTestFinished }) => {
    const discord = await sandboxFor({ onTestFinished });
    const run = runHunch([], { env: { DISCORD_TOKEN: discord.token, DISCORD_API_URL: discord.apiUrl, ...env } });
    expect(await refusal(expect, run)).toEqual([expect.stringMatching(sentence)]);
  });

  test('a token that is reset while the bot runs ends it with the same sentence', async ({
    expect,
    onTestFinished,
  }) => {
    const discord = await sandboxFor({ onTestFinished });
    const bot = await startBot(discord);
    discord.closeGateway(4004);
    expect(await refusal(expect, bot)).toEqual([expect.stringMatching(/^Discord rejected DISCORD_TOKEN/)]);
  });

  test('with no token it points out .env.txt, says how to go live, and opens a playground with data of its own', async ({
    expect,
  }) => {
    const cwd = tempFolder();
    writeFileSync(join(cwd, '.env.txt'), 'DISCORD_TOKEN=abc');
    const run = runHunch([], { cwd, env: { PLAYGROUND_PORT: '0', DATABASE_URL: 'live.db' } });
    const [url] = await run.printed(/http:\/\/127\.0\.0\.1:\d+/);
    expect((await fetch(url)).status).toBe(200);
    expect(await run.stop()).toBe(0);
    expect(run.output()).toContain('rename it to .env');
    expect(run.output()).toContain(`${join(cwd, '.env')}, which does not exist`);
    expect(run.output()).toMatch(/DISCORD_TOKEN is not set.*\n {2}1\. .*\n {2}2\. .*\n {2}3\. /);
    expect(['live.db', 'data/hunch.db', 'data/playground.db'].map((file) => existsSync(join(cwd, file)))).toEqual([
      false,
      false,
      true,
    ]);
  });

  test('a live bot loads nothing of the sandbox, of a compiler, of a proxy or of the other database', async ({
    expect,
    onTestFinished,
  }) => {
    const discord = await sandboxFor({ onTestFinished });
    const folder = tempFolder();
    const hook = `import { writeSync } from 'node:fs';
      export async function load(url, context, next) {
        const loaded = await next(url, context);
        writeSync(1, [url, ...(String(loaded.source).match(/^\\/\\/ src.*/gm) ?? [])].join('\\n') + '\\n');
        return loaded;
      }`;
    writeFileSync(join(folder, 'hook.mjs'), hook);
    writeFileSync(
      join(folder, 'spy.mjs'),
      "import { register } from 'node:module'; register('./hook.mjs', import.meta.url);",
    );
    await runHunch(['--version']).exited;
    const bot = await startBot(discord, {
      env: { NODE_OPTIONS: `--import=${pathToFileURL(join(folder, 'spy.mjs'))}` },
    });
    await bot.stop();
    expect(bot.output()).toContain('src/cli/bot.ts');
    expect(bot.output()).not.toMatch(/src\/sandbox|node_modules\/(tsx|esbuild|pg|global-agent)\//);
  });
});
