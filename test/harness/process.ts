// Runs Hunch as a process of its own, for the end-to-end tests.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const HUNCH = fileURLToPath(new URL('../../bin/hunch.js', import.meta.url));

export const tempFolder = () => mkdtempSync(join(tmpdir(), 'hunch-'));

/** A test's process lives for seconds, and starts faster with a young generation that does not have to grow first. */
const SHORT_LIVED = ['--min-semi-space-size=8'];

const SETTINGS = /^(DISCORD_|DATABASE_URL|SHARD_|METRICS_|PLAYGROUND_|LOG_LEVEL|NODE_ENV|(HTTPS?|ALL|NO)_PROXY$)/i;

/** Runs `hunch` as a host would, with none of the developer's own settings. */
export function runHunch(
  args = [],
  { env = {}, cwd = tempFolder(), input = undefined, bin = HUNCH, stdout = 'pipe' } = {},
) {
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !SETTINGS.test(name)));
  const child = spawn(process.execPath, [...SHORT_LIVED, bin, ...args], {
    cwd,
    env: { ...inherited, ...env },
    stdio: ['pipe', stdout],
  });
  const streams = [child.stdout, child.stderr].filter(Boolean);
  let output = '';
  for (const stream of streams) stream.setEncoding('utf8').on('data', (text) => (output += text));
  child.stdin.end(input);
  const exited = once(child, 'close').then(([code]) => code);

  return {
    exited,
    output: () => output,

    /** Resolves with the match, or rejects with the output if the process ends first. */
    printed: (pattern) =>
      new Promise<RegExpExecArray>((resolve, reject) => {
        const look = () => {
          const match = pattern.exec(output);
          if (match) resolve(match);
        };
        look();
        for (const stream of streams) stream.on('data', look);
        void exited.then(() => reject(new Error(`hunch exited before printing ${pattern}:\n${output}`)));
      }),

    stop(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal);
      return exited;
    },
  };
}

let loading = Promise.resolve();

/** One bot at a time loads its code, since a crowd of them would starve the games in other tests. */
export async function launchBot(discord, { env = {}, ...options } = {}) {
  const launched = loading.then(() =>
    runHunch([], { ...options, env: { DISCORD_TOKEN: discord.token, DISCORD_API_URL: discord.apiUrl, ...env } }),
  );
  loading = launched.then((bot) => options.stdout ?? bot.printed(/./)).catch(() => {});
  return launched;
}

/** Starts the bot against a sandbox and waits until it is online. */
export async function startBot(discord, options = {}) {
  const bot = await launchBot(discord, options);
  await bot.printed(/Invite it to a server/);
  return bot;
}
