import { describe, expect, test } from 'vitest';
import { MAX_OUTGOING } from '../../../src/discord/outbox/send-queue.ts';
import {
  ALREADY_ANSWERED,
  ARCHIVED,
  DEAD_TOKEN,
  FILTERED,
  INVALID,
  NO_CHANNEL,
  NO_PERMISSION,
} from './scripted-api.ts';
import { CHANNEL, labelsOf, PLAYER, RATE_LIMITED, RESPONSE_LOST, TIMEOUT } from './scripted-api.ts';
import { BUTTON, card, setUp } from './support.ts';

/** A game whose first card has answered a command. `editTarget` leads to that card by token and by channel. */
async function started(options?) {
  const bot = setUp(options);
  const reply = bot.interact();
  bot.post({ ...card('first'), buttons: [BUTTON] }, { reply });
  await bot.pass();
  bot.discord.requests.length = 0;
  return { ...bot, editTarget: { messageId: bot.newest().id, token: reply.token } };
}

describe('the route of a card', () => {
  test('is an update of the pressed message, if that is its target', async () => {
    const { discord, post, pass, interact, newest, editTarget, reports } = await started();
    post(card('second'), { reply: interact(newest()), editTarget });
    await pass();
    expect([discord.kinds(), discord.screen()]).toEqual([['respond'], ['second']]);
    expect(reports.at(-1).event).toMatchObject({ kind: 'sent', isEdit: true, messageId: editTarget.messageId });
  });

  test.each([
    ['a token', 0, 'edit by token'],
    ['the channel once the token has expired', 15 * 60_000, 'edit by channel'],
  ])('is an edit by %s', async (_, ms, kind) => {
    const { discord, post, pass, editTarget } = await started();
    await pass(ms);
    post(card('second'), { editTarget });
    await pass();
    expect([discord.kinds(), discord.screen()]).toEqual([[kind], ['second']]);
  });

  test.each([
    ['a dead token', DEAD_TOKEN, 'edit by channel'],
    ['an archived thread', ARCHIVED, 'post'],
  ])('changes at once after %s', async (_, fault, next) => {
    const { discord, post, pass, editTarget } = await started();
    discord.fail('edit by token', fault);
    const events = post(card('second'), { editTarget });
    await pass();
    expect([discord.kinds(), events()]).toEqual([['edit by token', next], ['sent']]);
  });

  test('is a post if its target has been deleted', async () => {
    const { discord, post, pass, editTarget } = await started();
    discord.messages.clear();
    post(card('second'), { editTarget });
    await pass();
    expect([discord.kinds(), discord.screen()]).toEqual([['edit by token', 'post'], ['second']]);
  });

  test.each([false, true])('alternates while edits fail, and is then a post unless durable (%s)', async (durable) => {
    const { discord, post, pass, editTarget } = await started();
    for (const kind of ['edit by token', 'edit by channel']) discord.fail(kind, TIMEOUT);
    post(card('second', { durable }), { editTarget });
    await pass(2000);
    const turn = ['edit by token', 'edit by channel'];
    expect(discord.kinds().slice(0, 5)).toEqual([...turn, ...turn, durable ? 'edit by token' : 'post']);
  });

  test("follows the game's card into a new message, and the old one loses its buttons", async () => {
    const { discord, post, pass, editTarget } = await started();
    post(card('second', { durable: true }));
    post(card('third'), { editTarget });
    await pass(200);
    expect(discord.screen()).toEqual(['first', 'third']);
    expect(labelsOf(discord.messages.get(editTarget.messageId))).toEqual([]);
  });

  test('is never the channel in a user install, where a card is given up with its last token', async () => {
    const { discord, post, pass } = await started({ placement: 'userInstall' });
    post(card('second'));
    await pass(15 * 60_000);
    const events = post(card('third'));
    await pass();
    expect([discord.kinds(), discord.screen(), events()]).toEqual([['edit by token'], ['second'], ['failed']]);
  });

  test('is a post after an ephemeral deferral, which is then deleted', async () => {
    const { discord, post, pass, interact } = setUp();
    const reply = interact();
    await pass(2000);
    post(card('late'), { reply });
    await pass();
    expect([discord.kinds(), discord.screen()]).toEqual([['respond', 'post', 'delete by token'], ['late']]);
  });

  test('is none if another instance has answered the start', async () => {
    const { discord, post, pass, interact } = setUp();
    discord.fail('respond', ALREADY_ANSWERED);
    const events = post(card('first'), { reply: interact(), from: { key: CHANNEL, revision: 1 } });
    await pass(5000);
    expect([discord.kinds(), events()]).toEqual([['respond'], ['unacknowledged']]);
  });
});

describe('cards that wait', () => {
  test('go as one message with the newest question, and a bare question before it is dropped', async () => {
    const { discord, post, pass } = setUp();
    post({ ...card('a'), prompt: ['One?'] });
    const bare = post({ lines: [], prompt: ['Two?'] });
    post({ ...card('b'), prompt: ['Three?'] });
    await pass();
    expect([discord.screen(), bare()]).toEqual([['a\nb\nThree?'], ['withdrawn']]);
  });

  test('are not merged past a durable card, or with an ephemeral one that has buttons', async () => {
    const { discord, post, pass } = setUp();
    for (const shown of [card('a'), card('b', { durable: true }), card('c')]) post(shown);
    post({ ...card('d', { ephemeral: true }), buttons: [BUTTON] });
    await pass();
    expect(discord.screen()).toEqual(['a\nb', 'c', 'd']);
  });

  test("are gathered for a second if they are a crowd's, and cut down to their summaries", async () => {
    const { discord, post, pass } = setUp();
    for (const n of [1, 2, 3, 4, 5]) {
      post(card(`guess ${n}`, { summary: [`${n}`] }));
      await pass(100);
    }
    expect(discord.screen()).toEqual(['guess 1']);
    await pass(500);
    expect(discord.screen()).toEqual(['guess 1', '2\n3\n4\n5']);
  });

  test('are bounded, and the next message alone counts those that were dropped', async () => {
    const { discord, post, pass } = setUp();
    const [oldest] = Array.from({ length: MAX_OUTGOING + 3 }, (_, n) => post(card(`${n}`)));
    await pass();
    post(card('later'));
    await pass();
    expect(discord.screen()).toEqual([expect.stringMatching(/3 earlier answers not shown.*\n3\n4\n/), 'later']);
    expect(oldest()).toEqual(['withdrawn']);
  });

  test('lose a player whose data is deleted, also in what the engine is told', async () => {
    const { discord, post, pass, outbox, reports } = setUp();
    post(card([{ player: PLAYER }, ' won']));
    outbox.forget(PLAYER);
    await pass();
    expect(discord.screen()).toEqual([expect.stringMatching(/^[^<]* won$/)]);
    expect(JSON.stringify(reports.at(-1).outgoing.card)).not.toContain(PLAYER);
  });
});

describe('an unconfirmed post', () => {
  test('is repeated unchanged under its nonce, and newer cards wait', async () => {
    const { discord, post, pass } = setUp();
    discord.fail('post', RESPONSE_LOST, 2);
    const events = post(card('a'));
    await pass();
    post(card('b'));
    await pass(1000);
    expect(discord.screen()).toEqual(['a', 'b']);
    expect(events()).toEqual(['stalled', 'stalled', 'sent']);
  });

  test('is not repeated as an edit, though an edit has joined it while it waited for the rate limit', async () => {
    const { discord, post, pass, rest, editTarget } = await started();
    for (let member = 0; member < 49; member++) rest.budget.request({ priority: 'hide', by: String(member) });
    discord.fail('post', RESPONSE_LOST);
    post(card('typed'));
    await pass(20);
    post(card('verdict'), { editTarget });
    await pass(5000);
    expect(discord.screen()).toEqual(['first', 'typed\nverdict']);
  });

  test("is settled by the gateway's echo", async () => {
    const { discord, post, pass, messaging, newest } = setUp();
    discord.fail('post', RESPONSE_LOST);
    const events = post(card('a'));
    await pass();
    messaging.onMessageCreate(newest());
    await pass();
    expect([discord.kinds(), events()]).toEqual([['post'], ['stalled', 'sent']]);
  });

  test('is looked for in the history once Discord may have forgotten its nonce', async () => {
    const { discord, post, pass } = setUp();
    discord.fail('post', RESPONSE_LOST);
    const events = post(card('a'));
    await pass(60_000);
    discord.forgetNonces();
    await pass(30_000);
    expect([discord.screen(), discord.kinds().at(-1), events().at(-1)]).toEqual([['a'], 'read history', 'sent']);
  });

  test('is lost if someone has deleted it', async () => {
    const { discord, post, pass } = setUp();
    discord.fail('post', RESPONSE_LOST, 1);
    const events = post(card('a'));
    await pass();
    discord.messages.clear();
    await pass(1000);
    expect([discord.screen(), events()]).toEqual([[], ['stalled', 'lost']]);
  });
});

test.each([
  ['has worked', RESPONSE_LOST, 0],
  ['has not worked', TIMEOUT, 1],
])('an unconfirmed reply that %s shows once', async (_, fault, posts) => {
  const { discord, post, pass, interact } = setUp();
  discord.fail('respond', fault);
  discord.fail('read by token', TIMEOUT);
  const events = post(card('a'), { reply: interact() });
  await pass(120_000);
  expect([discord.screen(), events().at(-1)]).toEqual([['a'], 'sent']);
  expect(discord.kinds().filter((kind) => kind === 'post')).toHaveLength(posts);
});

describe('a refused card', () => {
  test.each([
    [INVALID, false],
    [NO_CHANNEL, true],
  ])('is given up at once if the refusal is final (%#)', async (fault, channelGone) => {
    const { discord, post, pass, reports } = setUp();
    discord.fail('post', fault);
    post(card('a'));
    await pass();
    expect(reports.map(({ event }) => event)).toEqual([{ kind: 'failed', mayShow: false, channelGone }]);
  });

  test.each([
    ['expires while a permission is missing', NO_PERMISSION, 'failed'],
    ['outlasts a rate limit', RATE_LIMITED, 'stalled'],
  ])('%s', async (_, fault, last) => {
    const { discord, post, pass } = setUp();
    discord.fail('post', fault);
    const events = post(card('a'), { giveUpAfterMs: 5000 });
    await pass(20_000);
    expect(events().at(-1)).toBe(last);
  });

  test('makes no requests until the cached permission is back', async () => {
    const { discord, post, pass, permissions } = setUp();
    permissions.mayPost = false;
    discord.fail('post', NO_PERMISSION, 1);
    post(card('a'));
    await pass(30_000);
    expect(discord.kinds()).toEqual(['post']);
    permissions.mayPost = true;
    await pass(500);
    expect(discord.screen()).toEqual(['a']);
  });

  test('goes with a mention in place of a name that AutoMod refuses', async () => {
    const { discord, post, pass } = setUp();
    discord.fail('post', FILTERED, 1);
    post(card([{ named: PLAYER, name: 'Rude' }]));
    await pass();
    expect(discord.screen()).toEqual([`<@${PLAYER}>`]);
  });
});

describe('a card with a reaction', () => {
  const MISS = { ...card('miss', { reaction: '👎' }), prompt: ['Next?'] };

  test('sends no message', async () => {
    const { discord, post, pass } = setUp();
    const events = post(MISS, { reactTo: '5' });
    await pass();
    expect([discord.kinds(), events()]).toEqual([['react'], ['sent']]);
  });

  test('is sent as a message if reacting fails, without a question that a newer card has closed', async () => {
    const { discord, post, pass } = setUp();
    discord.fail('react', TIMEOUT);
    post(MISS, { reactTo: '5' });
    post(card('over'));
    await pass(5000);
    expect(discord.screen()).toEqual(['over', 'miss']);
  });
});
