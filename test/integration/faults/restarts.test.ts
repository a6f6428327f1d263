import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { countSaying, NUMBERS, QUESTION, SEED, showsNumbers } from '../../harness/cards.ts';
import { editSavedGame, query, resultsOf } from '../../harness/database.ts';
import { BAD_GATEWAY, HIDES, strike } from '../../harness/faults.ts';
import { eventually, labels, numbersOf, solve } from '../../harness/server.ts';
import { useFaultyServer } from '../../harness/virtual/server.ts';

const COVERED = '🙈 The numbers are hidden.';

const belowTitle = ({ content }) => content.replace(/^### .*\n/, '');
const hasButtons = ({ buttons }) => buttons.length > 0;

const server = useFaultyServer({ nonceWindowMs: 60_000 });

/** Plays a first round, and returns just before the second is dealt. */
async function firstRound(player, options = {}) {
  const round = await player.command('memory', { rounds: 2, seconds: 1, ...options });
  await player.next(QUESTION);
  return player.answer(round, solve(round));
}

async function finishWithNewNumbers(player, score) {
  const round = await player.next(QUESTION);
  expect((await player.answer(round, solve(round))).content).toContain(`You got ${score} out of ${score} right.`);
  expect(player.sees().filter(showsNumbers)).toEqual([]);
  return round;
}

describe('after kill -9 in the middle of a game', () => {
  test('it goes on from its last move, its newest button works, and an older one does not', async () => {
    const { player } = server.table();
    const opening = { ...(await player.command('guess', SEED)) };
    const newest = await player.answer(opening, 100);
    await server.restart();
    expect((await player.next('I was restarted')).content).toContain('101–200');
    expect(player.sees()).toEqual([newest]);
    expect((await player.answer(opening, 188)).content).toContain('no longer open');
    expect((await player.answer(newest, 188)).content).toContain('You guessed it in 2 tries.');
  });

  test('the card of a typed game is posted anew, and the one before loses its buttons', async () => {
    const { player } = server.table();
    await player.command('guess', SEED);
    player.type('100');
    await player.next('too low');
    await eventually(() => expect(player.sees().map(hasButtons)).toEqual([false, true]));
    await server.restart();
    await eventually(() => expect(player.sees().map(hasButtons)).toEqual([false, false, true]));
  });

  test.each([false, true])(
    'a last card that was saved but never replaced its question does so (private: %s)',
    async (isHidden) => {
      const { player, channel } = server.table();
      const card = await player.command('mindreader', { private: isHidden });
      const fault = strike(server, channel, ['callback', ...HIDES], { kind: 'hang' });
      server.discord.click(player.user, card, 'Yes');
      await server.discord.waitFor(() => fault.hits > 0);
      await server.restart('SIGKILL', fault);
      await player.next('I WIN!!!');
      expect(player.sees()).toEqual([card]);
    },
  );
});

describe('after kill -9 at other times', () => {
  test('a card that answered a press on another keeps its buttons', async () => {
    const { player, channel } = server.table(server.discord.addThread(server.table().channel));
    const first = await player.command('mindreader');
    server.discord.updateThread(channel, { archived: true });
    const second = await player.click(first, 'No');
    await server.restart();
    await player.next('I was restarted');
    await eventually(() => expect(labels(first)).toEqual([]));
    await sleep(500);
    expect(labels(second)).toEqual(['Yes', 'No', 'Rules', 'Stop']);
  });

  test('a day of downtime is not held against the player', async () => {
    const { player, join, channel } = server.table();
    await player.command('guess', SEED);
    await server.restart('SIGKILL', () =>
      editSavedGame(server, channel.id, (game) => {
        for (const time of ['savedAt', 'wakeAt', 'heldSince']) game[time] -= 86_400_000;
      }),
    );
    await player.next('I was restarted');
    expect((await join().command('stop')).content).toContain('Only they or someone with Manage Messages');
    await sleep(1500);
    player.type('188');
    await player.next('You guessed it in 1 try.');
  });

  test('a last card that was saved but not sent is sent, and the result is recorded once', async () => {
    const { player, channel } = server.table();
    await player.command('guess', SEED);
    const fault = strike(server, channel, 'sendMessage', BAD_GATEWAY);
    player.type('188');
    await server.discord.waitFor(() => fault.hits > 0);
    await server.restart('SIGKILL', fault);
    await player.next('Congratulations');
    expect(resultsOf(server, player)).toEqual([{ outcome: 'won', score: 1 }]);
    expect((await player.command('answer', { value: '188' })).content).toContain('no game');
    expect(countSaying(player, 'Congratulations')).toBe(1);
  });

  test('a last card that was sent but still recorded as unsent is not sent again, though Discord is failing', async () => {
    const { player, channel } = server.table();
    const opening = await player.command('guess', SEED);
    const { id } = opening.origin;
    query(
      server,
      `create trigger keep_${id} before delete on deliveries when old.data like '%${id}%' begin select raise(ignore); end`,
    );
    await player.answer(opening, 188);
    await server.restart('SIGKILL', () => {
      query(server, `drop trigger keep_${id}`);
      strike(server, channel, 'getByToken', BAD_GATEWAY, 7);
      server.discord.setOverwrite(channel, server.discord.botId, { deny: ['ReadMessageHistory'] });
    });
    await server.discord.waitFor(
      () => query(server, 'select id from deliveries where data like ?', `%${id}%`).length === 0,
    );
    expect(countSaying(player, 'Congratulations')).toBe(1);
  });

  test('a game that cannot be read is kept under another key, and its channel is free', async () => {
    const [broken, sound] = [server.table(), server.table()];
    for (const { player } of [broken, sound]) await player.command('guess', SEED);
    await server.restart('SIGKILL', () =>
      query(server, `update sessions set data = '{"state":' where key = ?`, broken.channel.id),
    );
    await sound.player.next('I was restarted');
    expect((await broken.player.command('guess')).content).toContain('Enter a guess');
    expect(query(server, 'select data from sessions where key like ?', `unreadable:${broken.channel.id}%`)).toEqual([
      { data: '{"state":' },
    ]);
  });

  test('a private game whose token has expired comes back with an /answer', async () => {
    const { player, channel } = server.table();
    await player.command('mindreader', { private: true });
    let refused;
    await server.restart(
      'SIGKILL',
      () => void (refused = strike(server, channel, 'editByToken', { kind: 'error', code: 50027 })),
    );
    await server.discord.waitFor(() => refused.hits > 0 && server.bot.output().includes(channel.id));
    const recalled = await player.command('answer', { value: 'no' });
    expect(recalled.content).toMatch(/where the game stands[^]*Is the number you picked 50\?/);
    expect((await player.click(recalled, 'Yes')).content).toContain('I WIN!!!');
  });
});

describe('numbers that kill -9 left on screen are hidden, and dealt again', () => {
  test('in the first round, which answered the command', async () => {
    const { player, channel } = server.table();
    const fault = strike(server, channel, HIDES, BAD_GATEWAY);
    const round = await player.command('memory', { rounds: 1, seconds: 1 });
    const numbers = numbersOf(round);
    await server.restart('SIGKILL', fault);
    const apology = await player.next('does not count against you');
    expect(belowTitle(round)).toBe(COVERED);
    expect(round.revisions.at(-1).at).toBeLessThan(apology.createdAt);
    expect(numbersOf(await finishWithNewNumbers(player, 1))).not.toEqual(numbers);
  });

  test.each(['button', 'typing'])('in a later round, played by %s', async (input) => {
    const { player, channel } = server.table();
    const first = await player.command('memory', { rounds: 2, seconds: 2 });
    await player.next(QUESTION);
    await (input === 'button' ? player.answer(first, solve(first)) : player.type(String(solve(first))));
    const round = await player.next(/Round two[^]*The numbers/);
    const fault = strike(server, channel, HIDES, BAD_GATEWAY);
    await server.restart('SIGKILL', () => {
      expect(showsNumbers(round)).toBe(true);
      fault();
      server.discord.expireTokens();
    });
    await player.next('does not count against you');
    await finishWithNewNumbers(player, 2);
    expect(belowTitle(round)).toBe(COVERED);
  });

  /** Once chat has pushed a party's card up, its next numbers are a new message. */
  const postedRound = (whileDown) => async () => {
    const { player, channel } = server.table();
    const first = await player.command('memory', { mode: 'party', rounds: 2, seconds: 1 });
    await player.next(QUESTION);
    await player.answer(first, solve(first));
    await player.next('Standings');
    for (let line = 0; line < 5; line++) player.type('well played');
    const fault = strike(server, channel, HIDES, BAD_GATEWAY);
    const round = await player.next(NUMBERS);
    await server.restart('SIGKILL', () => {
      expect(showsNumbers(round)).toBe(true);
      fault();
      whileDown(channel, round);
    });
    const again = await player.next(/Round two[^]*What was the/);
    await player.answer(again, solve(again));
    await player.next(': 2 points');
    expect([belowTitle(round), countSaying(player, COVERED)]).toEqual([COVERED, 1]);
  };
  const forgetId = ({ id }) => query(server, 'update deliveries set message_id = null where message_id = ?', id);

  test(
    'in a round that was posted',
    postedRound(() => {}),
  );

  test(
    'when the id of their message was not saved yet',
    postedRound((_channel, round) => forgetId(round)),
  );

  test(
    'when the bot may not read the history either',
    postedRound((channel, round) => {
      forgetId(round);
      server.discord.setOverwrite(channel, server.discord.botId, { deny: ['ReadMessageHistory'] });
    }),
  );

  test(
    'when Discord is failing as the bot comes back',
    postedRound((channel, round) => {
      forgetId(round);
      strike(server, channel, ['getMessages', 'sendMessage'], BAD_GATEWAY, 13);
    }),
  );
});

describe('so are those', () => {
  test('in a private game', async () => {
    const { player, channel } = server.table();
    const fault = strike(server, channel, HIDES, BAD_GATEWAY);
    await player.command('memory', { rounds: 1, seconds: 1, private: true });
    await server.restart('SIGKILL', fault);
    const round = await finishWithNewNumbers(player, 1);
    expect(round.revisions[1].content).toContain('The numbers are hidden.');
    expect(server.discord.messages(channel)).toEqual([]);
  });

  test('in a relaxed game', async () => {
    const { player } = server.table();
    const numbers = numbersOf(await player.command('memory', { rounds: 1, mode: 'relaxed' }));
    await server.restart();
    const again = await player.next(NUMBERS);
    expect(numbersOf(again)).not.toEqual(numbers);
    server.discord.click(player.user, again, 'Hide');
    await finishWithNewNumbers(player, 1);
  });
});

describe('SIGTERM', () => {
  test('hides what is showing before the process ends, and the round is dealt again', async () => {
    const { player } = server.table();
    await player.command('memory', { seconds: 30 });
    await player.command('memory', { seconds: 30, private: true });
    await server.restart('SIGTERM', () => expect(player.sees().filter(showsNumbers)).toEqual([]));
    await server.discord.waitFor(() => player.sees().filter(showsNumbers).length === 2);
  });

  test('hides private numbers whose edit worked but was reported as failed', async () => {
    const { player, channel } = server.table();
    const verdict = await firstRound(player, { private: true });
    const fault = strike(server, channel, 'editByToken', { ...BAD_GATEWAY, afterApplying: true });
    await server.discord.waitFor(() => fault.hits > 1);
    await server.restart('SIGTERM', () => {
      expect(showsNumbers(verdict)).toBe(false);
      fault();
    });
    await finishWithNewNumbers(player, 2);
  });
});
