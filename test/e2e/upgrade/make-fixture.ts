// Saves a database with one game of each kind in progress: `npx tsx test/e2e/upgrade/make-fixture.ts`.
// Run it once for each new format version. A released fixture is never made again.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import Database from 'better-sqlite3';
import { MIGRATIONS } from '../../../src/store/migrations/migrations.ts';
import { solveDaily } from '../../harness/daily.ts';
import { runHunch, startBot, tempFolder } from '../../harness/process.ts';
import { halve } from '../../harness/server.ts';
import { fixtureWorld } from './world.ts';

const { discord, channels, roles, ada, ben, host, command, shows } = await fixtureWorld();
const cwd = tempFolder();
const bot = await startBot(discord, { cwd });
const ask = (sql) => new Database(join(cwd, 'data/hunch.db'), { readonly: true }).prepare(sql).all();
const answer = (place, value) => command(place, 'answer', { value });

await command('finished', 'guess', { seed: '99' });
await answer('finished', '188');
await command('finished', 'guess');
await halve((value) => answer('finished', String(value)));

async function fillIn(user, card, label, text) {
  const click = discord.click(user, card, label);
  await click.answered;
  await discord.replyTo(discord.submitModal(click, text));
}
await fillIn(ada, await command('finished', 'daily'), 'Answer', '0');

const duel = await command('group', 'duel', { opponent: ben });
await discord.replyTo(discord.click(ben, duel, 'Accept'));
await fillIn(ada, duel, 'Hide a number', '10');
await fillIn(ben, duel, 'Hide a number', '30');
await fillIn(ada, duel, 'Guess', '25');
// Any sooner would be a double click.
await sleep(500);
await discord.replyTo(discord.click(ben, duel, 'Lie'));

async function press(card, label) {
  await sleep(500);
  return discord.replyTo(discord.click(ada, card, label));
}
await press(await press(await command('bot-duel', 'duel', { level: 'easy' }), 'Resign'), 'Resign');
await fillIn(ada, await command('bot-duel', 'duel', { level: 'hard' }), 'Hide a number', '7');

await command('psychic', 'mindreader', { mode: 'psychic' });
await answer('psychic', 'yes');
await command('psychic', 'mindreader', { mode: 'psychic' });
await answer('psychic', 'lower');

for (const [place, options] of Object.entries({
  guess: {},
  'guess-party': { mode: 'party' },
  'guess-liar': { mode: 'liar' },
  private: { private: true },
  stranger: {},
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

for (const place of ['standing', 'closest']) await command('lobby', 'setup allow', { channel: channels[place] }, host);
await command('lobby', 'setup daily', { channel: channels.lobby }, host);
await command('standing', 'event start', { duration: 'forever', repeat: true, number: 7, prize: 'A pie' }, host);
await command('standing', 'answer', { value: '7' }, ben);
await shows('standing', 'Round 2');
await command('closest', 'event start', { closest: true, number: 300, duration: '1m' }, host);
await command('closest', 'answer', { value: '290' }, ben);
await solveDaily({ user: ben, command: (name, options) => command('lobby', name, options, ben) }, ask, 3);

await command('weekly', 'setup timezone', { zone: 'Asia/Kolkata' }, host);
await command('weekly', 'setup disallow', { channel: channels.weekly }, host);
await command('weekly', 'setup daily', { hour: 7 }, host);
for (const name of ['hosts', 'champion']) await command('weekly', `setup ${name}`, { role: roles[name] }, host);
await command(
  'weekly',
  'event schedule',
  { day: 'every-day', time: '20:00', prize: 'A tart', ping: roles.hosts },
  host,
);
await solveDaily({ user: host, command: (name, options) => command('weekly', name, options, host) }, ask);

await command('abroad', 'setup language', { language: 'de' }, host);
await command('abroad', 'guess', { seed: '99' });
await command('abroad', 'setup language', { language: 'ru' }, host);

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
const target = fileURLToPath(new URL(`../../fixtures/format-${MIGRATIONS.length}.db`, import.meta.url));
const copy = runHunch(['copy-data', target], { env: { DATABASE_URL: join(cwd, 'data/hunch.db') } });
process.exitCode = await copy.exited;
process.stdout.write(copy.output());
