import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { SEED } from '../../harness/cards.ts';
import { query } from '../../harness/database.ts';
import { duelIn, resign } from '../../harness/duel.ts';
import {
  BETWEEN_PRESSES_MS,
  channelRequests,
  eventually,
  isPrivate,
  labels,
  nameOf,
  statsWithChart,
} from '../../harness/server.ts';
import { useServer } from '../../harness/virtual/server.ts';

const server = useServer();

function inServer() {
  const { channel, player: ada, join } = server.table();
  return { channel, ada, ben: join(), cleo: join() };
}

const publicOf = ({ ada }) => ada.sees().filter((message) => !isPrivate(message));
const pingsIn = (table) => publicOf(table).flatMap(({ pinged }) => pinged);
const exportOf = async (player) => String((await player.command('privacy export')).attachments[0].bytes);

describe.each([
  ['a server', inServer],
  ['a group DM', () => server.visit()],
])('in %s', (_name, open) => {
  test('a whole duel is one card and one ping, and a rematch turns the order round', async () => {
    const table = open();
    const { ada, cleo, ben } = table;
    const card = await duelIn(table, cleo);
    expect((await cleo.click(card, 'My number')).content).toContain('Your number is **30**');
    expect((await cleo.answer(card, 5, 'Guess')).content).toContain('not your turn');
    expect((await ben.answer(card, 5, 'Guess')).content).toContain('This duel is between');

    await ada.answer(card, 25, 'Guess');
    const offered = structuredClone(card.buttons.map(({ label, disabled }) => [label, disabled]));
    await cleo.click(card, 'Lie');
    expect(card.content).toContain('guessed 25\u00a0🔽');
    await cleo.answer(card, 20, 'Guess');
    await ada.click(card, 'Truth');
    await ada.answer(card, 12, 'Guess');
    expect(card.buttons.map(({ label, disabled }) => [label, disabled])).toEqual(offered);
    const revisions = card.revisions.length;
    const refusal = await cleo.click(card, 'Lie');
    expect([isPrivate(refusal), refusal.content, card.revisions.length]).toEqual([
      true,
      expect.stringContaining('used your lie'),
      revisions,
    ]);
    await cleo.click(card, 'Truth');
    await cleo.answer(card, 10, 'Guess');

    expect(card.content).toContain(`${nameOf(cleo)} wins!`);
    expect(card.content).toContain(`${nameOf(cleo)} hid **30** and lied about guess 1`);
    expect(card.content).toContain(`${nameOf(ada)} **0 : 1** ${nameOf(cleo)}`);
    expect([publicOf(table), pingsIn(table)]).toEqual([[card], [cleo.user.id]]);
    expect(channelRequests(server, table.channel)).toEqual([]);

    expect((await ben.click(card, 'Rematch')).content).toContain('Only the two');
    const rematch = await ada.click(card, 'Rematch');
    expect([rematch.pinged, rematch.content]).toEqual([
      [cleo.user.id],
      expect.stringContaining(`${nameOf(cleo)} guesses first`),
    ]);
    await cleo.click(rematch, 'Accept');
    await cleo.click(rematch, 'Pick for me');
    await ada.answer(rematch, 7, 'Hide a number');
    expect(rematch.content).toContain(`${nameOf(cleo)}, your turn to guess.`);
    expect((await resign(cleo, rematch)).content).toContain(`${nameOf(ada)} **1 : 1** ${nameOf(cleo)}`);
    expect((await statsWithChart(ada)).content).toContain('**Duels:** 1 won · 1 lost');
  });

  test('a Nudge is the card anew with a ping, and /duel brings it back without one', async () => {
    const table = open();
    const { ada, ben } = table;
    const card = await duelIn(table);
    const nudged = await ben.click(card, 'Nudge');
    expect([nudged === card, isPrivate(nudged), nudged.pinged]).toEqual([false, false, [ada.user.id]]);
    expect((await ben.click(nudged, 'Nudge')).content).toContain('once an hour');

    const back = await ben.command('duel', { opponent: ada.user, max: 99 });
    expect([back.pinged, back.content]).toEqual([[], expect.stringContaining('The new max was not applied')]);
    await eventually(() => expect([card, nudged].flatMap(labels)).not.toContain('Guess'));
    for (const { content } of [card, nudged])
      expect(content).toMatch(/^### .*\n⬇️ This duel has a newer card, further down.$/);
    expect(await ada.answer(back, 25, 'Guess')).toBe(back);
  });

  test('if both press Rematch the duel begins, and the last one stays on screen', async () => {
    const table = open();
    const { ada, ben } = table;
    const card = await resign(ben, await duelIn(table));
    await ada.click(card, 'Rematch');
    expect(labels(await ben.click(card, 'Rematch'))).toContain('Pick for me');
    expect(card.content).toContain('resigned');
  });

  test('the card stays put under chat, and Resign counts although the other has just moved', async () => {
    const table = open();
    const { ada, ben, cleo } = table;
    const card = await duelIn(table);
    const before = { ...card };
    for (let line = 0; line < 6; line++) cleo.type('go on');
    expect(await ada.answer(card, 25, 'Guess')).toBe(card);
    expect((await resign(ben, before)).content).toContain('resigned');
  });

  test('Resign asks first, in private, and only a player', async () => {
    const table = open();
    const { ada, ben, cleo } = table;
    const card = await duelIn(table);
    expect((await cleo.click(card, 'Resign')).content).toContain('This duel is between');
    const asked = await ben.click(card, 'Resign');
    expect([isPrivate(asked), asked.content]).toEqual([
      true,
      expect.stringContaining(`${nameOf(ada)} wins the duel if`),
    ]);
    expect([(await ben.click(asked, 'Cancel')).content, labels(asked)]).toEqual(['You have not resigned.', []]);
    expect(await ada.answer(card, 25, 'Guess')).toBe(card);
  });

  test('each player keeps their side of the score, whoever has challenged', async () => {
    const { ada, ben } = open();
    await resign(ben, await duelIn({ ada, ben }));
    const ending = await resign(ben, await duelIn({ ada: ben, ben: ada }));
    expect(ending.content).toContain(`${nameOf(ada)} **2 : 0** ${nameOf(ben)}`);
  });

  test('a pair has one challenge, and after a Decline only the challenger has to wait an hour', async () => {
    const table = open();
    const { ada, ben, cleo } = table;
    const both = await Promise.all([
      ada.command('duel', { opponent: ben.user }),
      ben.command('duel', { opponent: ada.user }),
    ]);
    const declined = await ben.click(both[1], 'Decline');
    expect(declined.content).toContain(`${nameOf(ada)} cannot challenge ${nameOf(ben)} here again`);
    expect((await ada.command('duel', { opponent: ben.user })).content).toContain('was declined');
    expect(pingsIn(table)).toHaveLength(1);
    expect(labels(await ada.command('duel', { opponent: cleo.user }))).toEqual(['Accept', 'Decline', 'Rules']);

    // Once they have played, the pause is over.
    const card = await ben.command('duel', { opponent: ada.user });
    await ada.click(card, 'Accept');
    expect(labels(await ada.click(await resign(ada, card), 'Rematch'))).toEqual(['Accept', 'Decline', 'Rules']);
  });

  test('duels run side by side, and beside a game that is showing numbers', async () => {
    const table = open();
    const { ada, ben, cleo } = table;
    const cards = [await duelIn(table), await duelIn(table, cleo)];
    const numbers = await ben.command('memory', { mode: 'relaxed' });
    for (const [place, card] of cards.entries()) expect(await ada.answer(card, 21 + place, 'Guess')).toBe(card);
    expect(cards.map(({ content }) => /(\d+)\s❔/.exec(content)[1])).toEqual(['21', '22']);
    expect(labels(numbers)).toContain('Hide');
  });
});

describe('a challenge', () => {
  test('goes to no other bot, and not to oneself', async () => {
    const { ada } = inServer();
    const bot = server.discord.addUser('other', { bot: true });
    expect((await ada.command('duel', { opponent: bot })).content).toContain('That bot cannot duel');
    expect((await ada.command('duel', { opponent: ada.user })).content).toContain('cannot challenge yourself');
  });

  test('to anyone is taken by the first, who can then bring it back, but gives no pair a second duel', async () => {
    const { ada, ben, cleo } = inServer();
    const card = await ada.click(await ada.command('help'), 'Duel');
    expect(card.pinged).toEqual([]);
    const presses = await Promise.all([ben, cleo].map((player) => player.click(card, 'Accept')));
    expect(presses.map(isPrivate)).toEqual([false, true]);
    expect(labels(await ben.command('duel', { opponent: ada.user }))).toContain('Pick for me');

    const second = await ada.command('duel');
    expect((await ben.click(second, 'Accept')).content).toContain('here already');
    expect(await cleo.click(second, 'Accept')).toBe(second);
  });

  test('that was declined can be made in another channel', async () => {
    const { ada, ben } = inServer();
    const again = (player = ada) => player.command('duel', { opponent: ben.user });
    await ben.click(await again(), 'Decline');
    expect(labels(await again(server.table().as(ada.user)))).toContain('Accept');
  });
});

test('a friend without commands gets back a card that was deleted', async () => {
  const table = server.visit();
  const { ada, cleo } = table;
  const card = await duelIn(table, cleo);
  await ada.answer(card, 25, 'Guess');
  const withStaleButtons = { ...card };
  server.discord.deleteMessage(await ada.click(card, 'Nudge'));
  await eventually(() => expect(labels(card)).toEqual(['Show the newest card']));
  expect(labels(await cleo.click(card, 'Show the newest card'))).toContain('Truth');
  expect(labels(await cleo.click(withStaleButtons, 'Truth'))).toContain('Guess');
  expect(labels(await cleo.click(withStaleButtons, 'Lie'))).toContain('Guess');
});

test('a duel needs no permission to post', async () => {
  const table = inServer();
  server.discord.setOverwrite(table.channel, server.discord.botId, { deny: ['ViewChannel'] });
  const card = await duelIn(table);
  expect((await resign(table.ben, card)).content).toContain('resigned');
  expect(channelRequests(server, table.channel)).toEqual([]);
});

test('/answer, /stop and a mention point to the buttons, and leave the channel to others', async () => {
  const table = inServer();
  const { ada, cleo } = table;
  await duelIn(table);
  for (const note of [await ada.command('answer', { value: '30' }), await ada.command('stop')])
    expect(note.content).toContain('A duel is played by the buttons');
  ada.type(`<@${server.discord.botId}> 30`);
  await cleo.next('A duel is played by the buttons');
  await cleo.command('guess', SEED);
  cleo.type('188');
  await cleo.next('You guessed it in 1 try.');
});

test("secrets stay out of buttons, the log and the opponent's export", async () => {
  const table = inServer();
  const { ada, ben } = table;
  const card = await duelIn(table, ben, { max: 1_000_000, numbers: [123_457, 987_651] });
  await ada.answer(card, 25, 'Guess');
  await ben.click(card, 'Lie');
  const during = await exportOf(ada);
  expect(JSON.parse(during).open_games).toMatchObject([{ kind: 'duel', state: { you: { misses: [{ guess: 25 }] } } }]);
  expect(JSON.stringify(card.revisions) + during + server.bot.output()).not.toMatch(/\b(123457|987651)\b|"lie"/);

  await resign(ada, card);
  const after = await exportOf(ada);
  expect(JSON.parse(after).results).toMatchObject([{ kind: 'duel', outcome: 'lost', detail: { hid: 123_457 } }]);
  expect(during + after).not.toMatch(new RegExp(`\\b987651\\b|${ben.user.id}`));
});

test("deleting one's data ends a duel, clears the score and buys no new challenge", async () => {
  const table = inServer();
  const { ada, ben, cleo } = table;
  await resign(ben, await duelIn(table));
  const card = await duelIn(table);
  await ben.command('duel', { opponent: cleo.user });
  await ben.click(await ben.command('privacy delete'), 'Delete');
  await eventually(() => expect([card.content, labels(card)]).toEqual([expect.stringContaining('data deleted'), []]));
  for (const { name } of query(server, `select name from sqlite_master where type = 'table'`))
    await eventually(() =>
      expect(JSON.stringify(query(server, `select * from ${name}`)), name).not.toContain(ben.user.id),
    );

  expect((await ben.command('duel', { opponent: cleo.user })).content).toContain('was declined');
  expect((await resign(ben, await duelIn(table))).content).toContain('**1 : 0**');
  expect((await statsWithChart(ada)).content).toContain('**Duels:** 2 won');
});

describe('two presses in the same instant', () => {
  async function pressTogether(...presses) {
    await sleep(BETWEEN_PRESSES_MS);
    const release = server.discord.holdEvents();
    const clicks = presses.map(([{ user }, card, label]) => server.discord.click(user, card, label));
    release();
    return Promise.all(clicks.map((click) => server.discord.replyTo(click)));
  }

  test("on each other's open challenge make one duel", async () => {
    const { ada, ben } = inServer();
    const [adas, bens] = [await ada.command('duel'), await ben.command('duel')];
    const [first, second] = await pressTogether([ben, adas, 'Accept'], [ada, bens, 'Accept']);
    expect(labels(first)).toContain('Pick for me');
    expect([second.content, labels(bens)]).toEqual([
      expect.stringContaining('here already'),
      ['Accept', 'Decline', 'Rules'],
    ]);
  });

  test('on Rematch begin the duel', async () => {
    const table = inServer();
    const card = await duelIn(table);
    await resign(table.ben, card);
    const [, second] = await pressTogether([table.ada, card, 'Rematch'], [table.ben, card, 'Rematch']);
    expect(labels(second)).toContain('Pick for me');
  });
});
