import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { SEED } from '../../harness/cards.ts';
import { query } from '../../harness/database.ts';
import {
  BETWEEN_PRESSES_MS,
  channelRequests,
  eventually,
  halve,
  isPrivate,
  labels,
  solve,
} from '../../harness/server.ts';
import { useServer } from '../../harness/virtual/server.ts';

const server = useServer({ rateLimits: {} });

const chatter = (speaker, count) => Array.from({ length: count }, () => speaker.type('nice one'));

const PLAYS = {
  guess: (player, card) => halve((guess) => player.answer(card, guess)),
  async mindreader(player, card) {
    for (const label of ['Lower', 'No', 'No', 'Yes']) await player.click(card, label);
  },
  async memory(player, card) {
    for (let round = 0; round < 2; round++) await player.answer(card, solve(await player.next('What was the')));
  },
  async relaxed(player, card) {
    await player.answer(card, solve(await player.click(card, 'Hide')));
    await player.answer(card, solve(await player.click(await player.next('press Hide'), 'Hide')));
  },
  async daily(player, card) {
    const [{ data }] = query(server, 'select data from daily_games where player_id = ?', player.user.id);
    for (const guess of [0, JSON.parse(data).state.secret.target]) await player.answer(card, guess);
  },
  async party(player, card) {
    for (const guess of [5, 188]) await sleep(2050).then(() => player.answer(card, guess));
  },
};

describe('a game played by button is one message, and needs nothing of the channel route', () => {
  test.each([
    ...[false, true].flatMap((isHidden) => [
      ['guess', { private: isHidden }, PLAYS.guess, 'Congratulations'],
      ['mindreader', { private: isHidden }, PLAYS.mindreader, 'You said: under 50 · over 25\n🔮 **I WIN!!!'],
      ['memory', { private: isHidden, rounds: 2, seconds: 1 }, PLAYS.memory, 'You got 2 out of 2'],
      ['memory', { private: isHidden, rounds: 2, mode: 'relaxed' }, PLAYS.relaxed, 'You got 2 out of 2'],
    ]),
    ['daily', {}, PLAYS.daily, 'Solved in 2 tries'],
    ['guess', { mode: 'party', ...SEED }, PLAYS.party, 'wins!'],
    ['memory', { mode: 'party', rounds: 2, seconds: 1 }, PLAYS.memory, ': 2 points'],
  ])('/%s %j', async (name, options, play, ending) => {
    const { player, channel } = server.table();
    const card = await player.command(name, options);
    await play(player, card);
    await eventually(() => expect(card.content).toContain(ending));
    await sleep(300);
    expect([server.discord.history(channel), channelRequests(server, channel)]).toEqual([[card], []]);
    expect(labels(card)).not.toEqual([]);
  });
});

describe('the card moves down', () => {
  test.each([
    ['guess', SEED],
    ['guess', { ...SEED, private: true }],
    ['daily', {}],
  ])("of /%s %j once five messages have come below it, as the press's own reply", async (name, options) => {
    const { player, join, channel } = server.table();
    const first = await player.command(name, options);
    chatter(join(), 4);
    expect(await player.answer(first, 0)).toBe(first);
    chatter(join(), 1);
    const second = await player.answer(first, -1);
    expect([server.discord.history(channel).at(-1), isPrivate(second)]).toEqual([second, isPrivate(first)]);
    expect(await player.answer(second, -2)).toBe(second);
    await eventually(() => expect(labels(first)).toEqual([]));
    expect(channelRequests(server, channel)).toEqual([]);
  });

  test("for the player's own private notes too, but not for other people's", async () => {
    const { player, join } = server.table();
    const card = await player.command('guess', SEED);
    for (let notes = 0; notes < 5; notes++) await join().command('help');
    expect(await player.answer(card, 1)).toBe(card);
    for (let notes = 0; notes < 5; notes++) await player.command('help');
    expect(await player.answer(card, 2)).not.toBe(card);
  });

  test('after /answer, whose reply then becomes the next numbers', async () => {
    const { player, channel } = server.table();
    const first = await player.command('memory', { seconds: 1 });
    const verdict = await player.command('answer', { value: String(solve(await player.next('What was the'))) });
    expect([verdict === first, await player.next(/Round two of ten ✅[^]*What was the/)]).toEqual([false, verdict]);
    expect([labels(first), channelRequests(server, channel)]).toEqual([[], []]);
  });

  test('in a memory party, whose next round does not begin out of sight', async () => {
    const { player, join } = server.table();
    const first = await player.command('memory', { mode: 'party', seconds: 1 });
    await player.answer(first, solve(await player.next('What was the')));
    await player.next('Standings');
    chatter(join(), 5);
    const second = await player.next(/Round two[^]*The numbers/);
    expect([second === first, second.notified]).toEqual([false, false]);
  });
});

describe('superseded cards', () => {
  test('lose their buttons and keep their text, also when the game ends', async () => {
    const { player } = server.table();
    await player.command('guess', SEED);
    for (const [guess, verdict] of [
      ['1', 'too low'],
      ['2', 'try 3'],
      ['188', 'Congratulations'],
    ]) {
      player.type(guess);
      await player.next(verdict);
    }
    await eventually(() => expect(player.sees().map(labels)).toEqual([[], [], [], ['Play again', 'Review']]));
    expect(player.sees().map(({ revisions }) => new Set(revisions.map(({ content }) => content)).size)).toEqual([
      1, 1, 1, 1,
    ]);
  });

  test("wait for that while the replies need the channel's whole limit", async () => {
    const { player, channel } = server.table();
    await player.command('guess', SEED);
    for (let guess = 1; guess <= 10; guess++) {
      player.type(String(guess));
      await player.next(`try ${guess + 1}`);
    }
    const requests = channelRequests(server, channel);
    expect(requests.slice(0, 10).map(({ route, status }) => `${route} ${status}`)).toEqual(
      Array(10).fill('sendMessage 200'),
    );
    await eventually(() => expect(player.sees().filter((card) => labels(card).length > 0)).toHaveLength(1));
    expect(channelRequests(server, channel).filter(({ status }) => status !== 200)).toEqual([]);
  });
});

describe('a double click', () => {
  test('is acknowledged, and does not answer the question that it has not seen', async () => {
    const { discord } = server;
    const { player } = server.table();
    const card = await player.command('mindreader');
    await player.click(card, 'No');
    await sleep(BETWEEN_PRESSES_MS);
    // The second press lands on the next question.
    const first = discord.click(player.user, card, 'Yes');
    const next = {
      ...card,
      buttons: card.buttons.map((one) => ({ ...one, customId: one.customId.replace(':3:', ':4:') })),
    };
    const second = discord.click(player.user, next, 'Yes');
    await Promise.all([first.answered, second.answered]);
    expect(second.outcome.kind).toBe('deferred update');
    expect([card.content.includes('I WIN'), player.sees()]).toEqual([false, [card]]);
  });

  test("holds back neither the answer modal nor another player's press", async () => {
    const { discord } = server;
    const { player, join } = server.table();
    const card = await player.command('memory', { mode: 'relaxed', rounds: 1 });
    await join().click(card, 'Hide');
    await player.click(card, 'Hide');
    const modals = [1, 2].map(() => discord.click(player.user, card, 'Answer'));
    expect(await Promise.all(modals.map(async ({ answered }) => (await answered).kind))).toEqual(['modal', 'modal']);
    expect((await discord.replyTo(discord.submitModal(modals[1], String(solve(card))))).content).toContain('You got 1');
  });
});

test('the answer modal shows the open range and the last verdict', async () => {
  const { player } = server.table();
  const card = await player.answer(await player.command('guess', SEED), 100);
  expect(card.content).toContain('**100** left: 101–200');
  const { modal } = await server.discord.click(player.user, card, 'Answer').answered;
  expect(modal.fields).toMatchObject([
    { label: 'Your guess (101 to 200)', description: 'I said that 100 was too low.' },
  ]);
});

test('an end card says when it is a personal best, and a best of 0 is none', async () => {
  const { player, channel } = server.table();
  const winIn = async (tries) => {
    const card = await player.command('guess');
    for (let miss = 1; miss < tries; miss++) await player.answer(card, 0);
    const [{ data }] = query(server, 'select data from sessions where key = ?', channel.id);
    return /personal best.*/.exec((await player.answer(card, JSON.parse(data).state.secret.target)).content)?.[0];
  };
  const said = [await winIn(3), await winIn(4), await winIn(3), await winIn(2)];
  expect(said).toEqual([undefined, undefined, undefined, 'personal best!** The one to beat: Guess in 2 tries.']);

  await player.command('memory', { mode: 'ladder' });
  await player.command('stop');
  expect((await player.command('stats')).content).toContain('Bests:** Guess in 2 tries\n');
});
