import { describe, expect, test } from 'vitest';
import { sentence } from '../../harness/sentence.ts';
import { freshSqlite, openForTest } from '../../integration/store/databases.ts';
import { labelsOf, PLAYER, TIMEOUT } from './scripted-api.ts';
import { card, flashCard, setUp } from './support.ts';

const COVER = sentence('en', 'flash.cover');
const RECOVERED = { recovered: {}, from: undefined };

/** Changes a message behind the bot's back, and returns a copy of it. */
const rewrite = (message, content) => ({ ...Object.assign(message, { components: [{ type: 10, content }] }) });

describe('a flash that an earlier process left', () => {
  test.each([
    ['its saved id', (messageId) => ({ recovered: { messageId } }), ['edit by channel']],
    ['its edit target', (messageId) => ({ editTarget: { messageId } }), ['edit by channel']],
    ['the history', () => ({}), ['read history', 'edit by channel']],
  ])('is found by %s and covered', async (_, known, kinds) => {
    const { discord, post, pass } = setUp();
    const events = post(flashCard(), { ...RECOVERED, ...known(discord.create({ content: '4 8 15' }).id) });
    await pass();
    expect([discord.kinds(), discord.screen(), events()]).toEqual([kinds, [COVER], ['withdrawn']]);
  });

  test('is found by its nonce where the history may not be read', async () => {
    const { discord, post, pass, permissions } = setUp();
    permissions.mayReadHistory = false;
    await discord.api.asBot({ method: 'POST', route: '/channels/1/messages', body: { content: '4 8 15', nonce: 'n' } });
    post(flashCard(), { ...RECOVERED, id: 'n' });
    await pass();
    expect(discord.screen()).toEqual([COVER]);
  });

  test('is covered by its token in a private game, with a button that brings the game back', async () => {
    const { discord, post, pass, interact, newest } = setUp({ placement: 'private' });
    const reply = interact();
    await reply.show(card('4 8 15'), 'ephemeral');
    post(flashCard(), { ...RECOVERED, token: reply.token });
    await pass();
    expect(discord.screen()).toEqual([COVER]);
    expect(labelsOf(newest())).toEqual([sentence('en', 'button.showNewest')]);
  });

  test('is not shown if it never got out', async () => {
    const { discord, post, pass } = setUp();
    const events = post(flashCard(), RECOVERED);
    await pass();
    expect([discord.screen(), events()]).toEqual([[], ['withdrawn']]);
  });
});

describe('an ending that an earlier process left', () => {
  test.each([
    ['is not repeated if it shows', { content: 'over' }, 'withdrawn', 1],
    ['is not repeated if it ends a merged message', { content: 'miss\nover' }, 'withdrawn', 1],
    ['is sent if only a player has said the same', { content: 'over', author: { id: PLAYER } }, 'sent', 2],
  ])('%s', async (_, message, event, count) => {
    const { discord, post, pass } = setUp();
    discord.create(message);
    const events = post(card('over', { durable: true }), RECOVERED);
    await pass();
    expect([events(), discord.messages.size]).toEqual([[event], count]);
  });

  test('waits out an outage, and is looked for again', async () => {
    const { discord, post, pass } = setUp();
    discord.create({ content: 'over' });
    for (const kind of ['read history', 'read channel']) discord.fail(kind, TIMEOUT);
    const events = post(card('over', { durable: true }), RECOVERED);
    await pass(300_000);
    for (const kind of ['read history', 'read channel']) discord.fail(kind, TIMEOUT, 0);
    await pass(10_000);
    expect([discord.screen(), events()]).toEqual([['over'], ['withdrawn']]);
  });
});

describe('an edit that lands late', () => {
  /** The edit with "old" has timed out, and the message has been given "new" since. */
  async function withUnconfirmedEdit(options?) {
    const bot = setUp(options);
    const message = bot.discord.create({});
    bot.discord.fail('edit by channel', TIMEOUT, 1);
    for (const text of ['old', 'new']) {
      bot.post(card(text), { editTarget: { messageId: message.id } });
      await bot.pass(500);
    }
    return { ...bot, message };
  }

  test('is repaired once when the gateway reports it', async () => {
    const { discord, pass, messaging, message } = await withUnconfirmedEdit();
    discord.requests.length = 0;
    messaging.onMessageUpdate(rewrite(message, 'old'));
    await pass(3000);
    expect([discord.screen(), discord.kinds()]).toEqual([['new'], ['edit by channel']]);
  });

  test('is told from any other change, which is left alone', async () => {
    const { discord, pass, message } = await withUnconfirmedEdit();
    rewrite(message, 'by another process');
    await pass(10_000);
    expect([discord.screen(), discord.kinds().at(-1)]).toEqual([['by another process'], 'read by channel']);
  });

  test('is repaired by the next process', async () => {
    const store = await openForTest(await freshSqlite());
    const { discord, pass, messaging, start, message } = await withUnconfirmedEdit({ store });
    await messaging.flush();
    const next = start();
    await next.load();
    next.onMessageUpdate(rewrite(message, 'old'));
    await pass(1000);
    expect(discord.screen()).toEqual(['new']);
  });
});
