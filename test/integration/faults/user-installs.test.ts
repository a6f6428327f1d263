// User installs and duels, whose cards only interaction tokens can edit, through restarts, expired tokens and a slow
// database.
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { QUESTION, SEED, showsNumbers } from '../../harness/cards.ts';
import { editSavedGame, openDatabase, query, savedGame } from '../../harness/database.ts';
import { duelIn } from '../../harness/duel.ts';
import { BAD_GATEWAY, strike } from '../../harness/faults.ts';
import { BETWEEN_PRESSES_MS, eventually, isolated, isPrivate, labels, solve } from '../../harness/server.ts';
import { ownServer, useFaultyServer } from '../../harness/virtual/server.ts';

const HOUR = 3_600_000;
const keyOfDuel = (server, { channel }) =>
  query(server, `select key from sessions where kind = 'duel' and data like ?`, `%${channel.id}%`)[0].key;

/** As if the game's last press were an hour old. */
function ageToken(server, key, edit = () => {}) {
  editSavedGame(server, key, (game) => {
    game.token.issuedAt -= HOUR;
    edit(game);
  });
}

/** By its timer alone, since a restart makes a day that is nearly over longer. */
function endDuelSoon(game) {
  game.wakeAt = Date.now();
  game.state.changedAt -= HOUR;
}

describe('after a crash', () => {
  const server = useFaultyServer({ shards: 2 });

  for (const [kind, shard] of [['group'], ['absent', 0], ['absent', 1], ['commands', 1]]) {
    test(`public and private games go on (${kind}, shard ${shard ?? 0})`, async () => {
      const { ada, ben } = server.visit(kind, { shard });
      const cards = [await ada.command('guess', SEED), await ben.command('guess', { ...SEED, private: true })];
      await server.restart();
      for (const [place, player] of [ada, ben].entries()) {
        await eventually(() => expect(cards[place].content).toContain('I was restarted'));
        expect(await player.answer(cards[place], 188)).toBe(cards[place]);
      }
    });
  }

  test('numbers in a group are hidden, and the round is dealt again', async () => {
    const { ada } = server.visit();
    const card = await ada.command('memory', { rounds: 1, seconds: 30 });
    await server.restart();
    await ada.next('does not count against you');
    expect(ada.sees()).toEqual([card]);
  });

  test('a card between rounds that no token reaches has a button to go on', async () => {
    const { ada, channel } = server.visit();
    const card = await ada.command('memory', { rounds: 2, seconds: 1 });
    await ada.next(QUESTION);
    await ada.answer(card, solve(card));
    const lift = strike(server, channel, ['editByToken', 'deleteByToken'], { kind: 'error', code: 50027 });
    await server.restart();
    await sleep(500);
    lift();
    await ada.click(card, 'Rules');
    await ada.next(new RegExp(`Round two[^]*${QUESTION}`));
    expect(ada.sees()).toEqual([card]);
  });

  test('after an hour away, a game goes on at the next press, and a party leaves no numbers up', async () => {
    const [solo, party] = [server.visit(), server.visit()];
    const guess = await solo.ada.command('guess', SEED);
    const numbers = await party.ada.command('memory', { mode: 'party', seconds: 30 });
    strike(server, party.channel, ['editByToken', 'deleteByToken'], { kind: 'error', code: 50027 });
    await server.restart('SIGKILL', () => ageToken(server, solo.channel.id, (game) => void (game.savedAt -= HOUR)));
    await sleep(1000);
    expect((await solo.ada.answer(guess, 188)).content).toContain('in 1 try');
    await party.cleo.click(numbers, 'Rules');
    expect([showsNumbers(numbers), numbers.content]).toEqual([
      false,
      expect.stringContaining('next numbers are coming'),
    ]);
  });

  test('a duel whose token has died is played on by the next press, with its secrets', async () => {
    const table = server.visit();
    const { ada, cleo } = table;
    const card = await duelIn(table, cleo);
    await ada.answer(card, 25, 'Guess');
    await cleo.click(card, 'Lie');
    await server.restart('SIGKILL', () => ageToken(server, keyOfDuel(server, table)));
    await cleo.answer(card, 10, 'Guess');
    expect(card.content).toMatch(/Ada\u2069 hid \*\*10[^]*Cleo\u2069 hid \*\*30\*\* and lied/);
    expect(ada.sees()).toEqual([card]);
  });

  test('a duel that ends with no token alive shows its ending at the next press, also after another restart', async () => {
    const table = server.visit();
    const { ada, ben, cleo } = table;
    const card = await ben.click(await duelIn(table), 'Nudge');
    const key = keyOfDuel(server, table);
    const kept = () => query(server, 'select * from endings where game_id = ?', key);
    await eventually(() => expect(savedGame(server, key).state.isNudgeUnconfirmed).toBeUndefined());
    await server.restart('SIGKILL', () => ageToken(server, key, endDuelSoon));
    await eventually(() => expect(kept()).toHaveLength(1));
    expect(labels(card)).toContain('Guess');
    await server.restart();
    expect(await cleo.click(card, 'My number')).toBe(card);
    expect([card.content, labels(card)]).toEqual([expect.stringContaining(`${isolated('Ben')} wins!`), ['Rematch']]);
    await eventually(() => expect(kept()).toEqual([]));
    expect((await ada.command('stats')).content).toContain('1 lost');
  });

  test('in a server, such a duel ends on its card by itself, and a restart posts nothing', async () => {
    const { player: ada, join, channel } = server.table();
    const card = await duelIn({ ada, ben: join() });
    await server.restart('SIGKILL', () => ageToken(server, keyOfDuel(server, { channel }), endDuelSoon));
    await ada.next('nobody wins');
    expect(ada.sees()).toEqual([card]);
  });

  test('a challenge lapses on its card, and its pause ends after an hour', async () => {
    const tables = [server.visit(), server.visit()];
    const challenge = ({ ada, ben }) => ada.command('duel', { opponent: ben.user });
    const cards = await Promise.all(tables.map(challenge));
    await server.restart('SIGKILL', () => {
      for (const [place, table] of tables.entries())
        editSavedGame(
          server,
          keyOfDuel(server, table),
          (game) => void (game.wakeAt = game.state.endsAt = Date.now() - place * HOUR),
        );
    });
    await eventually(() => expect(cards.flatMap(labels)).not.toContain('Accept'));
    expect(cards[0].content).toContain('has lapsed');
    expect((await Promise.all(tables.map(challenge))).map(isPrivate)).toEqual([true, false]);
  });
});

test.for(['first', 'computed'])(
  'a new gateway connection ends no game in a server without the bot, whose shard is the %s',
  async (strangersShard, context) => {
    const server = await ownServer(context, { shards: 2, strangersShard });
    const { ada, ben } = server.visit('absent', { shard: 1 });
    const cards = [await ada.command('guess', SEED), await ben.command('guess', { ...SEED, private: true })];
    server.discord.invalidateSession();
    await eventually(() => expect(server.bot.output().match(/Connected to Discord/g)).toHaveLength(2));
    for (const [place, player] of [ada, ben].entries())
      expect((await player.answer(cards[place], 188)).content).toContain('in 1 try');
  },
);

test('any button of a game that ended while no token could edit its card shows its ending', async (context) => {
  const server = await ownServer(context);
  const plays = ['Answer', 'Stop'].map(async (label) => {
    const { ada, channel } = server.visit();
    const card = await ada.command('guess', SEED);
    const lift = strike(server, channel, ['callback', 'editByToken', 'getByToken'], { kind: 'error', code: 10062 });
    server.discord.command(ada.user, channel, 'answer', { value: '188' });
    await eventually(() =>
      expect(query(server, 'select * from endings where data like ?', `%${ada.user.id}%`)).toHaveLength(1),
    );
    lift();
    expect(await ada.click(card, label)).toBe(card);
    expect([card.content, labels(card)]).toEqual([expect.stringContaining('in 1 try'), ['Play again', 'Review']]);
  });
  await Promise.all(plays);
});

test('a "Which game?" button leaves an ending that could not be sent to the game\'s own card', async (context) => {
  const server = await ownServer(context);
  const { ada, channel } = server.visit();
  const card = await ada.command('guess', SEED);
  const privateCard = await ada.command('guess', { ...SEED, private: true });
  const question = await ada.command('answer', { value: '5' });
  await ada.answer(privateCard, 188);
  await ada.answer(card, 100);

  const lift = strike(server, channel, ['callback', 'editByToken', 'getByToken'], { kind: 'error', code: 10062 });
  server.discord.command(ada.user, channel, 'answer', { value: '188' });
  await eventually(() => expect(query(server, 'select * from endings')).toHaveLength(1));
  lift();

  expect((await ada.click(question, "The channel's game: Guess")).content).not.toContain('in 2 tries');
  await ada.click(card, 'Answer');
  expect(card.content).toContain('in 2 tries');
});

test('a card that is saved too late for its reply is still public', async (context) => {
  const server = await ownServer(context);
  const [starting, playing] = [server.visit(), server.visit()];
  const card = await duelIn(playing);
  await playing.ada.answer(card, 25, 'Guess');
  const question = await playing.ada.click(card, 'Resign');
  await sleep(BETWEEN_PRESSES_MS);

  // In each place the first waits for the lock in vain, and the second, behind it, until it has been deferred.
  const lock = openDatabase(server).exec('begin immediate');
  const refused = [starting.ben.command('guess'), playing.ada.click(question, 'Resign')];
  const late = [
    server.discord.command(starting.ada.user, starting.channel, 'memory', { seconds: 1 }),
    server.discord.click(playing.ben.user, card, 'Truth'),
  ];
  for (const { answered } of late) expect((await answered).kind).toContain('deferred');
  lock.close();
  expect((await Promise.all(refused)).map(isPrivate)).toEqual([true, true]);
  await starting.cleo.next(QUESTION);
  await playing.cleo.next('guessed 25\u00a0🔼');
  expect(playing.cleo.sees()).toEqual([card]);
});

test('numbers that a shutdown hides leave a button', async (context) => {
  const server = await ownServer(context);
  const card = await server.visit().ada.command('memory', { seconds: 30 });
  await server.bot.stop();
  expect([showsNumbers(card), labels(card)]).toEqual([false, ['Show the newest card']]);
});

test('a Nudge that cannot be posted in a group does not count', async (context) => {
  const server = await ownServer(context);
  const table = server.visit();
  const card = await duelIn(table);
  await sleep(BETWEEN_PRESSES_MS);
  const lift = strike(server, table.channel, 'callback', BAD_GATEWAY);
  server.discord.click(table.ben.user, card, 'Nudge');
  expect((await table.ben.next('Press Nudge again')).content).toMatch(/Ends <t:\d+:R> if nobody moves\./);
  lift();
  expect((await table.ben.click(card, 'Nudge')).pinged).toEqual([table.ada.user.id]);
});

test('a press whose answer is lost still reaches the card of a duel in a group', async (context) => {
  const server = await ownServer(context);
  const table = server.visit();
  const card = await duelIn(table);
  await table.ada.answer(card, 25, 'Guess');
  await sleep(BETWEEN_PRESSES_MS);
  strike(server, table.channel, 'callback', BAD_GATEWAY);
  server.discord.click(table.ben.user, card, 'Truth');
  await table.cleo.next('guessed 25\u00a0🔼');
  expect(table.cleo.sees()).toEqual([card]);
});
