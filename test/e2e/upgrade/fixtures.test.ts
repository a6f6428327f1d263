import { copyFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { endOfDay } from '../../../src/platform/calendar.ts';
import { fromRecord } from '../../../src/engine/persistence/delivery-log.ts';
import { GAMES } from '../../../src/features/games.ts';
import { fromRow } from '../../../src/engine/session.ts';
import { dailiesOf } from '../../../src/features/daily/queries.ts';
import { allDeliveries } from '../../../src/store/queries/deliveries.ts';
import { MIGRATIONS } from '../../../src/store/migrations/migrations.ts';
import { allSessions } from '../../../src/store/queries/sessions.ts';
import { copyData } from '../../../src/store/copy.ts';
import { openStore } from '../../../src/store/store.ts';
import { cardText } from '../../../src/cli/terminal/screen.ts';
import { startBot, tempFolder } from '../../harness/process.ts';
import { sentence } from '../../harness/sentence.ts';
import { BETWEEN_PRESSES_MS } from '../../harness/server.ts';
import { openDaily } from '../../integration/engine/runtime.ts';
import { DATABASES, freshPostgres } from '../../integration/store/databases.ts';
import { fixtureWorld } from './world.ts';

const fixture = (version) => new URL(`../../fixtures/format-${version}.db`, import.meta.url);

function copyOf(version) {
  const path = join(tempFolder(), 'hunch.db');
  copyFileSync(fixture(version), path);
  return path;
}

test('the current format has a fixture', () => expect(existsSync(fixture(MIGRATIONS.length))).toBe(true));

const FORMATS = MIGRATIONS.map((_, place) => place + 1);

/** The games in progress that each format's fixture has more than the one before. */
const GAMES_ADDED = [
  'event guess guess guess-liar guess-party memory memory-ladder memory-party memory-relaxed mindreader mindreader-liar'.split(
    ' ',
  ),
  ['duel', 'event', 'event', 'guess'],
  ['guess'],
  [],
  ['duel', 'mindreader-psychic'],
  [],
];

/** Each format in each kind of database. */
const CASES = DATABASES.filter(({ skip }) => !skip).flatMap(({ name }) => FORMATS.map((format) => [format, name]));

/** A database with a fixture's data. A copy keeps its source's format, so PostgreSQL has to migrate it too. */
async function databaseWith(format, name, onFinished) {
  if (name === 'SQLite') return copyOf(format);
  const url = await freshPostgres(onFinished);
  await copyData(copyOf(format), url);
  return url;
}

test.for(CASES)('format %i is read whole from %s', async ([format, name], { onTestFinished }) => {
  const store = await openStore(await databaseWith(format, name, onTestFinished));
  onTestFinished(() => store.close());
  const sessions = (await store.read(allSessions)).map((row) => fromRow(row, GAMES));
  expect(sessions.map((session) => session?.game.kind).sort()).toEqual(GAMES_ADDED.slice(0, format).flat().sort());
  const nearest = sessions.flatMap(({ state }) => state.secret?.nearest ?? []);
  expect(nearest).toMatchObject(format > 1 ? [{ guess: 290 }] : []);
  const unsent = (await store.read(allDeliveries)).map(fromRecord);
  expect(unsent.length).toBeGreaterThan(1);
  expect(unsent).not.toContain(undefined);

  const player = sessions.find(({ placement }) => placement === 'private').owner;
  const [{ day }] = await store.read((db) => dailiesOf(db, player));
  vi.setSystemTime(endOfDay(day) - 1);
  onTestFinished(() => void vi.useRealTimers());
  expect(cardText((await openDaily(store, player, Date.now())).card)).toContain('0\u00a0🔼');
});

test.each(FORMATS)('format %i can be backed up before it is upgraded', async (format) => {
  const { rows } = await copyData(copyOf(format), join(tempFolder(), 'backup.db'));
  expect(rows).toBeGreaterThan(20);
});

test.concurrent.for(CASES)('the games in format %i go on in %s', async ([format, name], { expect, onTestFinished }) => {
  const { discord, channels, roles, ada, ben, host, command, shows } = await fixtureWorld();
  const bot = await startBot(discord, { env: { DATABASE_URL: await databaseWith(format, name, onTestFinished) } });
  onTestFinished(async () => {
    await bot.stop();
    await discord.close();
  });
  const said = async (...args) => (await command(...args)).content;

  // A game keeps the language that it was saved with, which is English if it was saved with none.
  discord.setLocale(ada, 'fr');
  // The token that reached the private game has died, so its player has to ask for it.
  expect(await said('private', 'guess', { private: true })).toContain('101–200');
  for (const place of ['guess', 'private']) {
    expect(await said(place, 'answer', { value: '188' })).toContain('You guessed it in 2 tries.');
  }
  // This ending waits for its review, which can take longer than a reply may while all these bots share the machine.
  discord.command(ada, channels['guess-liar'], 'answer', { value: '188' });
  expect((await shows('guess-liar', 'You guessed it in 2 tries.')).content).toMatch(/Skill \d+ out of 100/);
  await command('guess-party', 'answer', { value: '188' });
  await shows('guess-party', '2 guesses in all');
  await shows('mindreader', 'Is the number you picked 25?');
  expect(await said('mindreader', 'answer', { value: 'yes' })).toContain('Number of guesses : 2');
  await shows('mindreader-liar', 'Question 2');
  await shows('memory', 'So far: 1 right out of 1.');
  await shows('memory-ladder', 'Longest number recalled: 3 digits.');
  await shows('memory-relaxed', 'press Hide');
  await shows('memory-party', '1 of 1 got it right.');
  // Once its week is over it ends by itself, and shows its number either way.
  await command('event', 'event end', {}, host);
  await shows('event', 'The number was 700.');

  if (format > 2) {
    expect(await said('abroad', 'answer', { value: '188' })).toContain(sentence('de', 'guess.tries', { tries: 1 }));
    expect(await said('abroad', 'guess')).toContain(sentence('ru', 'guess.opening'));
  }

  discord.setLocale(ada, 'en-US');
  expect(await said('finished', 'stats')).toContain(format > 2 ? 'Guess 5' : 'Guess 4');
  expect(await said('finished', 'leaderboard', { game: 'guess', period: 'all' })).toContain('your rank is **#1**');
  if (format > 1) {
    expect(await said('stranger', 'guess')).toContain('101–200');
    expect(await said('stranger', 'answer', { value: '188' })).toContain('You guessed it in 2 tries.');
    const duel = await command('group', 'duel', { opponent: ben });
    const question = await discord.replyTo(discord.click(ben, duel, 'Resign'));
    // Any sooner would be a double click.
    await sleep(BETWEEN_PRESSES_MS);
    expect((await discord.replyTo(discord.click(ben, question, 'Resign'))).content).toContain(
      'hid **30** and lied about guess 1',
    );

    expect(await said('lobby', 'guess')).toContain(`<#${channels.standing.id}> and <#${channels.closest.id}>`);
    expect(await said('lobby', 'setup show', {}, host)).toContain(`recap:** in <#${channels.lobby.id}>`);
    expect(await said('standing', 'event status')).toMatch(/running: round 2[^]*Ben\u2069 \(1 win\)/);
    expect(await said('lobby', 'leaderboard', { game: 'daily', period: 'all' })).toMatch(
      format < 5 ? /Ben\u2069 · \*\*27 points\*\* · 1 daily · 3 tries/ : /Ben\u2069 · \*\*1\d(\.\d+)? points/,
    );
  }
  if (format > 4) {
    expect(await said('psychic', 'answer', { value: 'yes' })).toMatch(/Number of guesses : 2[^]*\*\*0 : 2\*\* Hunch/);
    expect(await said('bot-duel', 'leaderboard', { game: 'duel' })).toMatch(
      /Ada\u2069 · \*\*1\d{3}\*\* \(provisional\)/,
    );
    const duel = await command('bot-duel', 'duel', { level: 'hard' });
    expect((await discord.replyTo(discord.click(ada, duel, 'My number'))).content).toContain('Your number is **7**');
  }
  if (format > 5) {
    expect(await said('weekly', 'setup show', {}, host)).toMatch(
      new RegExp(
        `Asia/Kolkata[^]*except in <#${channels.weekly.id}>[^]*at 07:00[^]*${roles.champion.id}[^]*${roles.hosts.id}`,
      ),
    );
    expect(await said('weekly', 'event status')).toContain('every day · 🎁 A tart');
  }
  expect(bot.output()).not.toContain('"level":"error"');
});
