// Saves a database with one game of each kind in progress: `npx tsx test/upgrade/make-fixture.ts`.
// Run it once for each new format version. A released fixture is never made again.
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { MIGRATIONS } from '../../src/store/migrations.ts';
import { runHunch, startBot, tempFolder } from '../harness/process.ts';
import { fixtureWorld } from './world.ts';

const { discord, ada, host, command, shows } = await fixtureWorld();
const cwd = tempFolder();
const bot = await startBot(discord, { cwd });
const answer = (place, value) => command(place, 'answer', { value });

await command('finished', 'guess', { seed: '99' });
await answer('finished', '188');
await command('finished', 'guess');
await answer('finished', '0');
await command('finished', 'stop');

const ask = discord.click(ada, await command('finished', 'daily'), 'Answer');
await ask.answered;
await discord.replyTo(discord.submitModal(ask, '0'));

for (const [place, options] of Object.entries({
  guess: {},
  'guess-party': { mode: 'party' },
  'guess-liar': { mode: 'liar' },
  private: { private: true },
})) {
  await command(place, 'guess', { seed: '99', ...options });
  await answer(place, '100');
}
await command('mindreader', 'mindreader');
await answer('mindreader', 'lower');
await command('mindreader-liar', 'mindreader', { mode: 'liar' });
await answer('mindreader-liar', 'yes');
await command('event', 'event start', { number: 700, guesses: 2, duration: '1w', prize: 'A cake' }, host);
await answer('event', '5');

await command('memory-relaxed', 'memory', { seed: '99', mode: 'relaxed' });
for (const [place, mode] of [
  ['memory-party', 'party'],
  ['memory-ladder', 'ladder'],
  ['memory', undefined],
]) {
  await command(place, 'memory', { seed: '99', seconds: 1, mode });
}
await shows('memory', 'What was');
await Promise.all([
  answer('memory-party', '59'),
  answer('memory', '59'),
  answer('memory-ladder', (await shows('memory-ladder', 'What was')).revisions[0].content.replace(/\D/g, '')),
]);
await shows('memory', 'Round two');

await bot.stop('SIGKILL');
await discord.close();
const target = fileURLToPath(new URL(`../fixtures/format-${MIGRATIONS.length}.db`, import.meta.url));
const copy = runHunch(['copy-data', target], { env: { DATABASE_URL: join(cwd, 'data/hunch.db') } });
process.exitCode = await copy.exited;
process.stdout.write(copy.output());
