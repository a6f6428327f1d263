// Installs Hunch in each way that the manual offers. The ways that use git install what is committed.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { startSandbox } from '../../../src/sandbox/index.ts';
import { runHunch, startBot, tempFolder } from '../../harness/process.ts';
import { statsWithChart } from '../../harness/server.ts';
import { copyOfHunch, edit, ROOT } from './installation.ts';

const isWanted = process.env.TEST_INSTALL === '1';
if (!isWanted)
  process.stderr.write('Skipped the install tests, which download packages: set TEST_INSTALL=1 to run them.\n');

const INSTALL_TIMEOUT_MS = 15 * 60_000;
/** Permissions do not stop root, so root runs the read-only copy as this user. */
const NOBODY = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : {};

let prebuilds;

async function run(cwd, command, ...args) {
  const env = { ...process.env, npm_config_better_sqlite3_local_prebuilds: prebuilds };
  return (await promisify(execFile)(command, args, { cwd, env })).stdout.trim();
}

/** Offers the SQLite binary that is installed here as a prebuilt one, which saves each install from compiling it. */
async function packSqlite() {
  const sqlite = join(ROOT, 'node_modules/better-sqlite3');
  const { version } = JSON.parse(readFileSync(join(sqlite, 'package.json'), 'utf8'));
  const name = `better-sqlite3-v${version}-node-v${process.versions.modules}-${process.platform}-${process.arch}.tar.gz`;
  await run(sqlite, 'tar', '-czf', join(prebuilds, name), 'build/Release/better_sqlite3.node');
}

function folderForTest() {
  const folder = tempFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

async function cloneOf(repository) {
  const folder = folderForTest();
  await run(folder, 'git', 'clone', '--quiet', repository, '.');
  return folder;
}

async function openSandbox() {
  const discord = await startSandbox();
  onTestFinished(() => discord.close());
  return discord;
}

/** Starts a bot, calls `onceOnline`, and then plays a game and asks for a picture. */
async function expectBotToPlay(bin, onceOnline = () => {}) {
  const discord = await openSandbox();
  const [channel, ada] = [discord.addChannel(discord.addGuild()), discord.addUser('Ada')];
  const bot = await startBot(discord, { bin });
  onTestFinished(() => bot.stop());
  await onceOnline();

  const command = (name, options = {}) => discord.replyTo(discord.command(ada, channel, name, options));
  await command('guess', { seed: '99' });
  expect((await command('answer', { value: '188' })).content).toContain('Congratulations!');
  expect((await statsWithChart({ command })).attachments).toHaveLength(1);
}

async function expectToWork(bin) {
  await expectBotToPlay(bin);
  const playground = runHunch(['playground'], { bin, env: { PLAYGROUND_PORT: '0' } });
  onTestFinished(() => playground.stop());
  const [url] = await playground.printed(/http:\/\/127\.0\.0\.1:\d+/);
  const [, script] = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(url)).text());
  expect(await (await fetch(new URL(script, url))).text()).toContain('WebSocket');
}

/**
 * Runs an npm script until the bot is online, and then signals the whole process group, as Ctrl+C and systemd do.
 * Returns all that was printed.
 */
async function startAndStop(cwd, script, user = {}) {
  const discord = await openSandbox();
  const home = folderForTest();
  await run(home, 'chmod', 'a+rwx', '.');
  const settings = { DISCORD_TOKEN: discord.token, DISCORD_API_URL: discord.apiUrl, DATABASE_URL: join(home, 'a.db') };
  const env = { PATH: process.env.PATH, HOME: home, npm_config_update_notifier: 'false', ...settings };
  const npm = spawn('npm', ['run', script], { cwd, env, detached: true, ...user });
  let output = '';
  for (const stream of [npm.stdout, npm.stderr]) stream.on('data', (text) => (output += text));
  // The pipes close only when the bot has exited too.
  const closed = once(npm, 'close');
  try {
    await vi.waitFor(() => expect(output).toContain('Invite it to a server'), 60_000);
  } finally {
    if (npm.exitCode === null) process.kill(-npm.pid, 'SIGTERM');
  }
  await closed;
  expect(output).toContain('Stopping');
  return output;
}

describe.runIf(isWanted)('Hunch', { timeout: INSTALL_TIMEOUT_MS }, () => {
  beforeAll(() => {
    prebuilds = tempFolder();
    return packSqlite();
  });
  afterAll(() => rmSync(prebuilds, { recursive: true }));

  test.each([
    ['a tarball', async (folder) => join(folder, await run(ROOT, 'npm', 'pack', '-s', '--pack-destination', folder))],
    ['a git URL', () => `git+${pathToFileURL(ROOT)}`],
  ])('works when it is installed from %s', async (_source, sourceIn) => {
    const folder = folderForTest();
    await run(folder, 'npm', 'install', '--prefix', folder, await sourceIn(folder));
    await expectToWork(join(folder, 'node_modules/.bin/hunch'));
  });

  test('works in a clone with its development packages, also from its source', async () => {
    const clone = await cloneOf(ROOT);
    await run(clone, 'npm', 'ci', '--include=dev');
    await expectToWork(join(clone, 'bin/hunch.js'));
    expect(await startAndStop(clone, 'dev')).toContain('tsx');
  });

  test('works in a clone without them, runs the new code after a pull, and starts in a read-only folder', async () => {
    const upstream = await cloneOf(ROOT);
    await run(upstream, 'git', 'switch', '--create', 'install-test');
    const clone = await cloneOf(upstream);
    await run(clone, 'npm', 'ci', '--omit=dev');
    expect(existsSync(join(clone, 'node_modules/tsx'))).toBe(false);
    await expectToWork(clone);

    edit(upstream, 'src/cli/main.ts', /^/, "console.log('The new code');\n");
    await run(upstream, 'git', '-c', 'user.name=Ada', '-c', 'user.email=ada@example.com', 'commit', '-am', 'Change');
    await run(clone, 'git', 'pull', '--ff-only');
    await expect(run(clone, 'node', '.', '--version')).rejects.toThrow(/source has changed.*run npm run build/);
    expect(await startAndStop(clone, 'start')).toContain('The new code');

    await run(clone, 'chmod', '-R', 'a+rX,a-w', '.');
    try {
      expect(await startAndStop(clone, 'start', NOBODY)).toContain('The new code');
    } finally {
      await run(clone, 'chmod', '-R', 'u+w', '.');
    }
  });

  // This stands in for Docker: it follows the Dockerfile's COPY and RUN lines, with a folder for each stage.
  test('works after the steps of the Dockerfile', async () => {
    const context = await cloneOf(ROOT);
    const included = readFileSync(join(context, '.dockerignore'), 'utf8').match(/(?<=^!).+/gm);
    const stages = [];
    for (const line of readFileSync(join(context, 'Dockerfile'), 'utf8').split('\n')) {
      const [instruction, ...words] = line.split(' ');
      if (instruction === 'FROM') stages.push(folderForTest());
      const stage = stages.at(-1);
      if (instruction === 'RUN' && !line.includes('/data')) await run(stage, 'sh', '-c', words.join(' '));
      if (instruction !== 'COPY') continue;
      const target = words.pop();
      const isFromStage = words[0].startsWith('--from=');
      if (!isFromStage) expect(included).toEqual(expect.arrayContaining(words));
      const sources = isFromStage ? [words[1].replace('/app', stages[0])] : words.map((path) => join(context, path));
      await run(stage, 'cp', '-a', ...sources, target);
    }
    await expectToWork(join(stages.at(-1), 'bin/hunch.js'));
  });

  test('plays on, and draws its first picture, when it is built again while it runs', async (context) => {
    const folder = copyOfHunch(context);
    await expectBotToPlay(folder, async () => {
      // These change the names of the bundles that the bot and the picture thread load.
      edit(folder, 'src/platform/host-error.ts', /^/, 'globalThis.isRebuilt = true;\n');
      edit(folder, 'src/view/pictures/drawing/main.ts', /^/, 'globalThis.isRebuilt = true;\n');
      await run(folder, 'npm', 'run', 'build');
    });
  });
});
