// The forms that a card's message takes: Components V2, plain text for a ping, and simpler ones if Discord refuses those.
import { setTimeout as sleep } from 'node:timers/promises';
import { ComponentType } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { countSaying, QUESTION, SEED, showsNumbers } from '../../harness/cards.ts';
import { editSavedGame, query, savedGame } from '../../harness/database.ts';
import { duelIn } from '../../harness/duel.ts';
import { openEvent } from '../../harness/event.ts';
import { BAD_GATEWAY, HIDES, strike } from '../../harness/faults.ts';
import { eventually, isPrivate, labels, numbersOf, solve } from '../../harness/server.ts';
import { openServer, ownServer, useFaultyServer } from '../../harness/virtual/server.ts';

const { Container, TextDisplay, ActionRow } = ComponentType;
const BUG = "Discord refused a card's layout, which is a bug in Hunch";

const server = useFaultyServer();

function formOf({ layout }) {
  if (!layout) return 'plain';
  return layout[0].type === Container ? 'container' : 'bare';
}

describe.each([
  ['containers', [Container], 'bare'],
  ['all of Components V2', [Container, TextDisplay], 'plain'],
])('if Discord refuses %s', (_, refused, formOfEdits) => {
  /** The bot logs a bug here, which the usual check at the end of a test would not allow. */
  async function refusing({ onTestFinished }) {
    const own = await openServer();
    onTestFinished(() => own.close());
    own.discord.refuseComponents(refused);
    return own;
  }

  test('a reply and its update go out as text and buttons, and the log calls it a bug', async (context) => {
    const own = await refusing(context);
    const { player } = own.table();
    const card = await player.command('mindreader');
    expect([formOf(card), labels(card)]).toEqual(['plain', ['Yes', 'No', 'Lower', 'Higher', 'Rules', 'Stop']]);
    expect(await player.click(card, 'No')).toBe(card);
    expect([formOf(card), card.content]).toEqual([formOfEdits, expect.stringMatching(/^### [^]*less than 50/)]);
    expect(own.bot.output()).toMatch(new RegExp(`"level":"error".*${BUG}`));

    own.discord.refuseComponents([]);
    expect(formOf(await player.click(card, 'No'))).toBe('container');
    expect(own.discord.violations).toEqual([]);
  });

  test('so do a post and an edit by the channel, each once', async (context) => {
    const own = await refusing(context);
    const { player } = own.table();
    const first = await player.command('guess', SEED);
    const { content } = first;
    own.discord.expireTokens();
    player.type('100');
    const second = await player.next('too low');
    await eventually(() => expect(labels(first)).toEqual([]));
    expect([formOf(first), first.content]).toEqual([formOfEdits, content]);
    expect([formOf(second), labels(second)]).toEqual(['plain', expect.arrayContaining(['Answer', 'Rules', 'Stop'])]);
    expect(player.sees()).toEqual([first, second]);
  });

  test('a private card stays private', async (context) => {
    const card = await (await refusing(context)).table().player.command('guess', { private: true });
    expect([formOf(card), isPrivate(card)]).toEqual(['plain', true]);
  });

  test('a flash is still silent and hidden on time, as a reply and as a post', async (context) => {
    const { player } = (await refusing(context)).table();
    await player.command('memory', { rounds: 2, seconds: 2 });
    const first = await player.next(QUESTION);
    for (const typed of [solve(first), 'well played']) player.type(String(typed));
    const second = await player.next(/Round two[^]*What was the/);
    expect(first.notified).toBe(false);
    for (const { revisions } of [first, second]) {
      const shown = revisions.findIndex(showsNumbers);
      expect(revisions[shown + 1].at - revisions[shown].at).toBeCloseTo(2000, -2);
    }
  });
});

test('a posted flash is silent in its plain form too', async ({ onTestFinished }) => {
  const own = await openServer();
  onTestFinished(() => own.close());
  const { player } = own.table();
  const first = await player.command('memory', { mode: 'party', rounds: 2, seconds: 1 });
  await player.answer(first, solve(await player.next(QUESTION)));
  await player.next('Standings');
  own.discord.refuseComponents([Container]);
  for (let line = 0; line < 5; line++) player.type('well played');
  const second = await player.next(/Round two[^]*What was the/);
  expect([second === first, formOf(second.revisions[0]), second.notified]).toEqual([false, 'plain', false]);
});

describe('a new message that pings has words in its notification', () => {
  test('as a challenge, which becomes Components V2 when it is accepted', async () => {
    const { player: ada, join } = server.table();
    const ben = join();
    const card = await ada.command('duel', { opponent: ben.user });
    expect([formOf(card), card.pinged]).toEqual(['plain', [ben.user.id]]);
    expect(card.pushText).toContain(`<@${ben.user.id}>`);
    expect(await ben.click(card, 'Accept')).toBe(card);
    expect([formOf(card), card.content.includes('challenges')]).toEqual(['container', false]);
  });

  test('as a Nudge, with all the buttons of its card', async () => {
    const { player: ada, join } = server.table();
    const ben = join();
    const card = await duelIn({ ada, ben });
    const before = labels(card);
    const nudge = await ben.click(card, 'Nudge');
    expect([formOf(nudge), nudge.pinged, labels(nudge)]).toEqual(['plain', [ada.user.id], before]);
    expect(nudge.pushText).toContain(`<@${ada.user.id}>`);
    expect(formOf(await ada.answer(nudge, 25, 'Guess'))).toBe('container');
  });

  test("as an event's winner", async () => {
    const { player, host } = await openEvent(server);
    player.type('77');
    const card = await player.next('🏆');
    expect([formOf(card), card.pinged]).toEqual(['plain', [player.user.id, host.user.id]]);
    expect(card.pushText).toContain(`<@${player.user.id}> wins`);
  });
});

describe('after an upgrade from a release with classic messages', () => {
  /** Puts a message as that release sent it in place of `card`. `buttons` has their ids by label. */
  async function classicInPlaceOf(card, content, buttons = {}) {
    const { discord } = server;
    discord.deleteMessage(card);
    const row = Object.entries(buttons).map(([label, custom_id]) => ({ type: 2, style: 2, label, custom_id }));
    const response = await fetch(`${discord.apiUrl}/v10/channels/${card.channelId}/messages`, {
      method: 'POST',
      headers: { authorization: `Bot ${discord.token}`, 'content-type': 'application/json' },
      body: JSON.stringify({ content, components: row.length > 0 ? [{ type: ActionRow, components: row }] : [] }),
    });
    const { id } = await response.json();
    return discord.messages({ id: card.channelId }).find((message) => message.id === id);
  }

  const OLD_TEXT = 'I have picked a number.\n**Enter a guess between 1 and 200:**';

  /** Upgrades the bot during a game of /guess that was last played `awayMs` ago. */
  async function upgradedGuess(awayMs) {
    const table = server.table();
    const card = await table.player.command('guess', SEED);
    const buttons = { Answer: `ask:${card.origin.id}:0`, Stop: `stop:${card.origin.id}` };
    let classic;
    await server.restart('SIGTERM', async () => {
      classic = await classicInPlaceOf(card, OLD_TEXT, buttons);
      editSavedGame(server, table.channel.id, (game) => {
        Object.assign(game, { messageId: classic.id, token: undefined, savedAt: game.savedAt - awayMs });
      });
    });
    return { ...table, classic, asItWas: { ...classic } };
  }

  test('a card is converted by its next edit, and its old buttons work', async () => {
    const { player, classic, asItWas } = await upgradedGuess(0);
    expect(await player.next('I was restarted')).toBe(classic);
    expect([formOf(asItWas.revisions[0]), formOf(classic)]).toEqual(['plain', 'container']);
    const old = { ...classic, buttons: classic.revisions[0].buttons };
    expect((await player.answer(old, 100)).content).toContain('too low');
    expect((await player.click(old, 'Stop')).content).toContain('Game stopped');
    expect(player.sees()).toEqual([classic]);
  });

  test('a card that a newer one follows keeps its text, and loses its buttons', async () => {
    const { player, classic } = await upgradedGuess(600_000);
    expect(await player.next('I was restarted')).not.toBe(classic);
    await eventually(() => expect(labels(classic)).toEqual([]));
    expect([formOf(classic), classic.content]).toEqual(['container', OLD_TEXT]);
  });

  test('a flash is found in the history and covered', async () => {
    const { player, channel } = server.table();
    const fault = strike(server, channel, HIDES, BAD_GATEWAY);
    const flash = await player.command('memory', { rounds: 1, seconds: 30 });
    const lines = ['The numbers for this round are:', { large: numbersOf(flash).join('  ·  ') }];
    const card = { language: 'en', lines, delivery: { flash: { ms: 30_000, then: { lines: [], delivery: {} } } } };
    let classic;
    await server.restart('SIGKILL', async () => {
      fault();
      classic = await classicInPlaceOf(flash, `${lines[0]}\n# ${lines[1].large}`);
      const asItWas = `message_id = null, data = json_remove(json_set(data, '$.card', json(?)), '$.token')`;
      query(server, `update deliveries set ${asItWas} where data like ?`, JSON.stringify(card), `%${channel.id}%`);
    });
    await player.next('does not count against you');
    expect([formOf(classic), classic.content]).toEqual(['container', '🙈 The numbers are hidden.']);
    expect(countSaying(player, 'The numbers are hidden.')).toBe(1);
    await player.command('stop');
  });

  test('the Stuck? button of a private flash makes no move', async () => {
    const { player, channel } = server.table();
    const flash = await player.command('memory', { rounds: 1, seconds: 3, private: true });
    const [, id, question] = flash.buttons[0].customId.split(':');
    const old = { ...flash, buttons: [{ label: 'Stuck?', customId: `flash:${id}:${question}` }] };
    expect(await player.click(old, 'Stuck?')).not.toBe(flash);
    expect(savedGame(server, `${channel.id}:${player.user.id}`).state.phase).toBe('showing');
    await player.next(QUESTION);
    expect((await player.answer(flash, solve(flash))).content).toContain('You got 1 out of 1 right.');
  });
});

test('where edits of Components V2 are not dated, an answer right after a hide counts', async (context) => {
  const own = await ownServer(context, { datesLayoutEdits: false });
  const { player, channel } = own.table();
  // Only the gateway's echo tells the bot that the hide has worked.
  strike(own, channel, 'editByToken', { kind: 'hang', afterApplying: true }, 1);
  const card = await player.command('memory', { rounds: 1, seconds: 1 });
  await player.next(QUESTION);
  await sleep(100);
  player.type(String(solve(card)));
  await player.next('You got 1 out of 1 right.');
  expect(card.revisions.filter(({ content, buttons }) => content.includes(QUESTION) && buttons.length)).toHaveLength(1);
});
