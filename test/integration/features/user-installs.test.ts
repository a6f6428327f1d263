// User installs, where the bot is not a member. The sandbox counts any channel route there as a violation, which fails
// this file.
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, describe, expect, test } from 'vitest';
import { FIRST_PAGE } from '../../harness/menu.ts';
import { GAMES } from '../../../src/features/games.ts';
import { QUESTION, SEED } from '../../harness/cards.ts';
import { query, savedGame } from '../../harness/database.ts';
import { eventually, isPrivate, labels, nameOf, statsWithChart, solve } from '../../harness/server.ts';
import { useServer } from '../../harness/virtual/server.ts';

const server = useServer();
afterAll(() => expect(server.discord.requests.filter(({ route }) => route === 'followUp')).toEqual([]));

const INVITE = /\[invite me to their server\]\(<https:\/\/discord.com\/oauth2\/authorize\?client_id=\d+&scope=bot/;
const PLACES = [
  ['a group DM', 'group'],
  ['a DM between friends', 'friends'],
  ['a server without the bot', 'absent'],
  ['a server with only its commands', 'commands'],
];

test('commands say where they work', () => {
  const listed = server.discord.commands();
  expect(new Set(listed.map(({ integration_types }) => String(integration_types)))).toEqual(new Set(['0,1']));
  const elsewhere = listed.filter(({ contexts }) => String(contexts) !== '0,1,2');
  expect(Object.fromEntries(elsewhere.map(({ name, contexts }) => [name, contexts]))).toEqual({
    leaderboard: [0],
    event: [0],
    moderate: [0],
    setup: [0],
  });
});

describe.each(PLACES)('in %s', (_name, kind) => {
  test('a solo game is one public card, and its result counts for no server', async () => {
    const { ada, cleo } = server.visit(kind);
    const card = await ada.command('guess');
    expect([isPrivate(card), labels(card).slice(-3)]).toEqual([false, ['Answer', 'Rules', 'Stop']]);
    expect((await cleo.answer(card, 5)).content).toContain('This game belongs to');
    expect((await cleo.click(card, 'Stop')).content).toContain('can stop it now');
    await ada.answer(card, savedGame(server, card.channelId).state.secret.target);
    expect(card.content).toContain('You guessed it in 1 try.');
    expect(query(server, 'select guild_id from results where player_id = ?', ada.user.id)).toEqual([{ guild_id: '' }]);
    expect(query(server, 'select * from standings where player_id = ?', ada.user.id)).toEqual([]);

    const stats = await statsWithChart(ada);
    expect([isPrivate(stats), stats.attachments.length]).toEqual([true, 1]);

    // A friend needs no command to play, or to stop.
    const again = await cleo.click(card, 'Play again');
    await cleo.answer(again, 0);
    expect(await cleo.click(again, 'Stop')).toBe(again);
    expect(again.content).toContain('Game stopped.');
  });

  test('a guess party is won by a friend on the one card', async () => {
    const { ada, cleo } = server.visit(kind);
    const card = await ada.command('guess', { ...SEED, mode: 'party' });
    expect(await ada.answer(card, 100)).toBe(card);
    await cleo.answer(card, 188);
    await cleo.next(`${nameOf(cleo)} wins!`);
    expect(cleo.sees()).toEqual([card]);
    expect(card.content).toMatch(/\[Add me\]\(<\S+integration_type=1>\) to see or delete your results/);
  });

  test('only a player who has not added the app is asked to', async () => {
    const { ada, cleo } = server.visit(kind);
    const own = await ada.answer(await ada.command('guess', SEED), 188);
    expect(own.content.includes('Add me')).toBe(kind === 'commands');
    expect((await cleo.click(await cleo.click(own, 'Play again'), 'Stop')).content).toContain('Add me');
  });

  test('a memory party counts answers on its card, and My result is private', async () => {
    const { ada, cleo } = server.visit(kind);
    const card = await ada.command('memory', { mode: 'party', rounds: 1, seconds: 1 });
    await ada.next(QUESTION);
    await cleo.answer(card, solve(card));
    await ada.answer(card, 0);
    expect(card.content).toContain('2 have answered');
    expect(card.revisions.map(({ content }) => content).join()).not.toMatch(/\s\/[a-z]/);
    await ada.click(card, 'Stop');
    const own = await cleo.click(card, 'My result');
    expect([isPrivate(own), own.content]).toEqual([true, expect.stringContaining('was right')]);
    expect(ada.sees()).toEqual([card]);
  });

  test('the daily is private, and its share public', async () => {
    const { ada } = server.visit(kind);
    const card = await ada.command('daily');
    const [{ data }] = query(server, 'select data from daily_games where player_id = ?', ada.user.id);
    await ada.answer(card, JSON.parse(data).state.secret.target);
    expect([isPrivate(card), isPrivate(await ada.click(card, 'Share'))]).toEqual([true, false]);
  });

  test('/help offers what works, and the invite for the rest', async () => {
    const { ada, cleo } = server.visit(kind);
    const help = await ada.command('help');
    expect(labels(help)).toEqual(FIRST_PAGE);
    expect(help.content).toMatch(INVITE);
    expect(help.content).not.toMatch(/\/event|\/leaderboard|just type/);
    expect((await ada.command('stats', { player: cleo.user })).content).toMatch(INVITE);
    await ada.click(help, 'More modes');
    expect(isPrivate(await ada.click(help, 'Guess party'))).toBe(false);
  });
});

const SOLO = GAMES.filter(({ audience, policy }) => audience === 'solo' && !policy);

test.each(SOLO.map((game) => [game.kind, game]))('%s takes a move by button in a group', async (_kind, game) => {
  const { ada, channel } = server.visit();
  const { command, mode } = game.listing;
  const isTimed = command === 'memory' && mode !== 'relaxed';
  const card = await ada.command(command, { mode, ...(isTimed && { seconds: 1 }) });
  if (mode === 'relaxed') await ada.click(card, 'Hide');
  await eventually(() => expect(labels(card)).toContain('Stop'));
  const before = card.content;
  // That the numbers are hidden is saved a moment after it shows.
  if (command === 'memory') await eventually(() => expect(savedGame(server, channel.id).state.phase).toBe('asking'));
  const answer = game.autoplay(savedGame(server, channel.id).state);
  const button = card.buttons.find(({ customId }) => customId.endsWith(`:${answer}`) && customId.startsWith('say:'));
  await (button ? ada.click(card, button.label) : ada.answer(card, answer));
  expect([card.content === before, server.discord.messages(channel, ada.user)]).toEqual([false, [card]]);
});

test.each(['absent', 'commands'])('what needs a member says so in a server (%s)', async (kind) => {
  const { ada, ben } = server.visit(kind);
  for (const [name, options] of [
    ['leaderboard'],
    ['event start'],
    ['event status'],
    ['moderate remove', { player: ben.user }],
  ]) {
    const note = await ada.command(name, options);
    expect([isPrivate(note), note.content]).toEqual([true, expect.stringMatching(INVITE)]);
  }
  await ada.command('guess');
  const busy = await ben.command('memory');
  expect(labels(busy)).toEqual(['Play privately']);
  const inThread = { ...busy, buttons: [{ label: 'Thread', customId: 'start:thread:guess:' }] };
  expect((await ben.click(inThread, 'Thread')).content).toMatch(INVITE);
});

test('in a group, only its player stops a game, and their command brings it back', async () => {
  const { ada, ben } = server.visit();
  const card = await ada.command('guess', SEED);
  expect((await ben.command('stop')).content).toContain('Only they can stop it now.');
  expect((await ben.command('guess')).content).toContain('is playing Guess');
  const again = await ada.command('guess');
  await eventually(() => expect(labels(card)).toEqual([]));
  expect((await ada.answer(again, 188)).content).toContain('in 1 try');
});

test('Stuck? does not hold up a party that is going on', async () => {
  const { ada, cleo } = server.visit();
  const card = await ada.command('memory', { mode: 'party', rounds: 3, seconds: 1 });
  await ada.next(QUESTION);
  await ada.answer(card, 0);
  await ada.next('The correct answer was');
  await sleep(600);
  expect((await cleo.click(card, 'Rules')).content).toContain('Anyone may join');
  expect(card.content).toContain('The correct answer was');
});

describe('where Discord makes replies private', () => {
  const forceEphemeral = ({ channel }, { user }) =>
    server.discord.setOverwrite(channel, user.id, { deny: ['UseExternalApps'] });

  test('a solo game is a private one, and leaves the channel free', async () => {
    const table = server.visit('absent');
    forceEphemeral(table, table.ada);
    const card = await table.ada.command('guess', SEED);
    expect([isPrivate(card), isPrivate(await table.ben.command('guess'))]).toEqual([true, false]);
    expect(await table.ada.answer(card, 188)).toBe(card);
  });

  test.each([
    ['guess', { mode: 'party' }],
    ['memory', { mode: 'party' }],
    ['duel', {}],
  ])('/%s for several is not started, or cancelled if that comes as a surprise', async (name, options) => {
    const table = server.visit('absent');
    const { ada, ben, channel } = table;
    forceEphemeral(table, ben);
    expect((await ben.command(name, options)).content).toContain('Use External Apps');

    // The permission goes while the command is in flight.
    const started = ada.command(name, options);
    forceEphemeral(table, ada);
    const card = await started;
    await ada.next('Cancelled: Discord showed my card to you alone');
    expect([isPrivate(card), ada.sees()]).toEqual([true, [card]]);
    expect(query(server, 'select * from sessions where data like ?', `%${channel.id}%`)).toEqual([]);
  });

  test('a solo game that is made private by surprise goes on in that card', async () => {
    const table = server.visit('absent');
    const started = table.ada.command('memory', { rounds: 2, seconds: 1 });
    forceEphemeral(table, table.ada);
    const card = await started;
    for (const round of ['one', 'two']) {
      await table.ada.next(new RegExp(`Round ${round}[^]*${QUESTION}`));
      await table.ada.answer(card, solve(card));
    }
    expect([labels(card), table.ada.sees()]).toEqual([['Play again'], [card]]);
  });

  test("one such player cannot take a party's card out of sight", async () => {
    const table = server.visit('absent');
    const { ada, ben } = table;
    forceEphemeral(table, ben);
    const card = await ada.command('guess', { ...SEED, mode: 'party' });
    await ben.command('answer', { value: '100' });
    await ada.next('101–200');
    expect([ada.sees(), labels(card)]).toEqual([[card], ['Answer', 'Rules', 'Stop']]);
  });
});
