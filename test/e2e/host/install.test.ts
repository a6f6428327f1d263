import { execFile } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { startSandbox } from '../../../src/sandbox/index.ts';
import { runHunch, startBot, tempFolder } from '../../harness/process.ts';
import { patientStats } from '../../harness/server.ts';

const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
const isWanted = process.env.TEST_INSTALL === '1';
if (!isWanted)
  process.stderr.write('Skipped the install tests, which download packages: set TEST_INSTALL=1 to run them.\n');

const npm = async (cwd, ...args) => (await promisify(execFile)('npm', args, { cwd })).stdout.trim();

const SOURCES = {
  'a tarball': async (folder) => join(folder, await npm(ROOT, 'pack', '--silent', '--pack-destination', folder)),
  'a git URL': () => `git+${pathToFileURL(ROOT)}`,
};

test.runIf(isWanted).each(Object.keys(SOURCES))(
  'installed from %s, hunch plays, draws a chart and opens its playground',
  async (source) => {
    const cwd = tempFolder();
    await npm(cwd, 'install', '--prefix', cwd, await SOURCES[source](cwd));
    const bin = join(cwd, 'node_modules/.bin/hunch');

    const discord = await startSandbox();
    const [channel, ada] = [discord.addChannel(discord.addGuild()), discord.addUser('Ada')];
    const bot = await startBot(discord, { cwd, bin });
    const playground = runHunch(['playground'], { cwd, bin, env: { PLAYGROUND_PORT: '0' } });
    onTestFinished(async () => {
      await Promise.all([bot.stop(), playground.stop()]);
      await discord.close();
      rmSync(cwd, { recursive: true });
    });

    const command = (name, options = {}) => discord.replyTo(discord.command(ada, channel, name, options));
    await command('guess', { seed: '99' });
    expect((await command('answer', { value: '188' })).content).toContain('Congratulations!');
    expect((await patientStats({ command })).attachments).toHaveLength(1);

    const [url] = await playground.printed(/http:\/\/127\.0\.0\.1:\d+/);
    const [, script] = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(url)).text());
    expect(await (await fetch(new URL(script, url))).text()).toContain('WebSocket');
  },
  15 * 60_000,
);
