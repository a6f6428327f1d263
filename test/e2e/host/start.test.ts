import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, test } from 'vitest';
import { startSandbox } from '../../../src/sandbox/index.ts';
import { listenForTest } from '../../harness/front.ts';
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

/** Settings for a proxy that only counts the connections that it gets. */
async function countingProxy(context) {
  let connections = 0;
  const server = createServer().on('connection', () => connections++);
  const url = `http://${await listenForTest(context, server)}`;
  return { env: { HTTPS_PROXY: url, HTTP_PROXY: url }, connections: () => connections };
}

/** Has a process record each module that it imports, and the source files that esbuild names in a bundle. */
function importRecorder() {
  const folder = tempFolder();
  const [hook, preload, record] = ['hook.mjs', 'preload.mjs', 'imports.txt'].map((name) => join(folder, name));
  writeFileSync(
    hook,
    `import { appendFileSync } from 'node:fs';
    export async function load(url, context, next) {
      const loaded = await next(url, context);
      const sources = String(loaded.source).match(/^\\/\\/ src.*/gm) ?? [];
      appendFileSync(${JSON.stringify(record)}, [url, ...sources, ''].join('\\n'));
      return loaded;
    }`,
  );
  writeFileSync(preload, "import { register } from 'node:module'; register('./hook.mjs', import.meta.url);");
  return { env: { NODE_OPTIONS: `--import=${pathToFileURL(preload)}` }, imported: () => readFileSync(record, 'utf8') };
}

describe.concurrent('starting', () => {
  test('a token in .env is enough for commands and an invite link, and the bot loads only what it needs', async (context) => {
    const { expect } = context;
    const discord = await sandboxFor(context);
    const cwd = tempFolder();
    const lines = `\ufeffDISCORD_TOKEN="Bot ${discord.token}"\r\nDISCORD_API_URL=${discord.apiUrl}\r\n`;
    writeFileSync(join(cwd, '.env'), Buffer.from(lines, 'utf16le'));
    const { env, imported } = importRecorder();
    const bot = runHunch([], { cwd, env });
    const [, permissions] = await bot.printed(
      new RegExp(`client_id=${discord.botId}&scope=bot\\+applications.commands&permissions=(\\d+)`),
    );
    // React, view, send, attach, history, create threads, send in threads.
    expect(BigInt(permissions)).toBe([6n, 10n, 11n, 15n, 16n, 35n, 38n].reduce((bits, bit) => bits | (1n << bit), 0n));
    const commands = discord.commands().map(({ name }) => name);
    expect(commands.slice(0, 3)).toEqual(['guess', 'memory', 'mindreader']);
    expect(await bot.stop()).toBe(0);

    const records = bot
      .output()
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(records[0].msg).toContain(join('data', 'hunch.db'));
    expect(new Set(records.map(({ level }) => level))).toEqual(new Set(['info']));
    expect(bot.output()).not.toContain(discord.token);
    expect(imported()).toContain('src/cli/bot.ts');
    expect(imported()).not.toMatch(/src\/sandbox|node_modules\/(tsx|esbuild|pg|global-agent|@napi-rs)\//);
  });

  test("the log says how to put the application right, and a token's reset ends the bot with one sentence", async (context) => {
    const { expect } = context;
    const discord = await sandboxFor(context, {
      userInstall: false,
      interactionsEndpointUrl: 'https://example.com/hook',
    });
    const proxy = await countingProxy(context);
    const bot = await startBot(discord, { env: proxy.env });
    context.onTestFinished(() => bot.stop());
    await bot.printed(/User install is off.*Installation > User Install/);
    expect(bot.output()).toMatch(/"warn".*Interactions Endpoint URL is set.*General Information/);
    // With user install off, neither the commands nor a link ask for it.
    const places = discord.commands().map(({ integration_types, contexts }) => `${integration_types} in ${contexts}`);
    expect(new Set(places)).toEqual(new Set(['0 in 0,1', '0 in 0']));
    expect(bot.output()).not.toContain('integration_type=1');
    // An http:// DISCORD_API_URL is reached without the proxy.
    expect(proxy.connections()).toBe(0);

    discord.closeGateway(4004);
    expect(await refusal(expect, bot)).toEqual([expect.stringMatching(/^Discord rejected DISCORD_TOKEN/)]);
  });

  test('with no token in production it fails with one sentence, before it loads the bot', async ({ expect }) => {
    const { env, imported } = importRecorder();
    const run = runHunch([], { env: { ...env, NODE_ENV: 'production' } });
    expect(await refusal(expect, run)).toEqual([
      expect.stringMatching(/^DISCORD_TOKEN is not set.* looked .* for .*hunch-.*\.env, which does not exist/),
    ]);
    expect(imported()).toContain('src/cli/main.ts');
    expect(imported()).not.toMatch(/src\/(discord|games|store)|node_modules\/(discord\.js|pino)\//);
  });

  test('with no token it points out .env.txt, says how to go live, and opens a playground with data of its own', async (context) => {
    const { expect } = context;
    const cwd = tempFolder();
    writeFileSync(join(cwd, '.env.txt'), 'DISCORD_TOKEN=abc');
    const proxy = await countingProxy(context);
    const run = runHunch([], { cwd, env: { ...proxy.env, PLAYGROUND_PORT: '0', DATABASE_URL: 'live.db' } });
    const [, url] = await run.printed(/The playground is at (\S+)/);
    expect((await fetch(url)).status).toBe(200);
    expect([await run.stop(), proxy.connections()]).toEqual([0, 0]);
    expect(run.output()).toContain('rename it to .env');
    expect(run.output()).toContain(`${join(cwd, '.env')}, which does not exist`);
    expect(run.output()).toMatch(/DISCORD_TOKEN is not set.*\n {2}1\. .*\n {2}2\. .*\n {2}3\. /);
    const databases = ['live.db', 'data/hunch.db', 'data/playground.db'];
    expect(databases.filter((file) => existsSync(join(cwd, file)))).toEqual(['data/playground.db']);
  });
});
