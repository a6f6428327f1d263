// Counts the statements that a bot runs on SQLite. The counter is preloaded, so that the product needs no hook for it.
import { createRequire } from 'node:module';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { tempFolder } from './cleanup.ts';
import { openStage, type Setting, type Stage } from './stage.ts';

const DRIVER = pathToFileURL(createRequire(import.meta.url).resolve('better-sqlite3')).href;

/** Prints the count so far at each SIGUSR2. Node preloads it into the thread that draws pictures too. */
const COUNTER = `
  import { isMainThread } from 'node:worker_threads';
  if (isMainThread) {
    const { default: Database } = await import(${JSON.stringify(DRIVER)});
    const statements = Object.getPrototypeOf(new Database(':memory:').prepare('select 1'));
    let count = 0;
    for (const name of ['run', 'get', 'all', 'iterate']) {
      const original = statements[name];
      statements[name] = function (...values) {
        count++;
        return original.apply(this, values);
      };
    }
    process.on('SIGUSR2', () => console.log('Statements so far: ' + count));
  }`;

/** Like `openStage`, with a Hunch that `statementsOf` works for. Do not start another program meanwhile. */
export async function openCountingStage(setting: Setting): Promise<Stage> {
  const file = join(tempFolder(), 'counter.mjs');
  writeFileSync(file, COUNTER);
  const { NODE_OPTIONS: before = '' } = process.env;
  process.env.NODE_OPTIONS = `${before} --import ${pathToFileURL(file).href}`;
  return openStage('hunch', setting).finally(() => (process.env.NODE_OPTIONS = before));
}

/** How many statements the bot has run since its start. */
export async function statementsOf({ discord, bot }: Stage): Promise<number> {
  const seen = bot.output().length;
  process.kill(bot.pid, 'SIGUSR2');
  const [, count] = await discord.waitFor(() => /Statements so far: (\d+)\n/.exec(bot.output().slice(seen)));
  return Number(count);
}
