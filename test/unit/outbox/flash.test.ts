import { MessageFlags } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { sentence } from '../../harness/sentence.ts';
import { ARCHIVED, NO_PERMISSION, RATE_LIMITED, RESPONSE_LOST, TIMEOUT } from './scripted-api.ts';
import { card, flashCard, setUp } from './support.ts';

const COVER = sentence('en', 'flash.cover');

test('a flash is silent, holds back other cards, and is hidden exactly on time', async () => {
  const { discord, post, pass, newest } = setUp();
  const events = post(flashCard());
  await pass();
  post(card('note', { ephemeral: true }));
  await pass(2999);
  const flags = MessageFlags.SuppressNotifications | MessageFlags.IsComponentsV2;
  expect([discord.screen(), newest().flags]).toEqual([['4 8 15'], flags]);
  await pass(1);
  expect(discord.screen()).toEqual(['Which?', 'note']);
  expect(events()).toEqual(['sent', 'hiding', 'hidden']);
});

test('an untimed flash lets ephemeral cards past, and is hidden by the answer to a press', async () => {
  const { discord, post, pass, outbox, session, interact, newest } = setUp();
  const events = post(flashCard({}));
  await pass(60_000);
  const flashed = newest();
  post(card('note', { ephemeral: true }));
  await pass();
  expect(discord.screen()).toEqual(['4 8 15', 'note']);
  expect([outbox.endFlash(session, interact(flashed)), outbox.endFlash(session)]).toEqual([true, false]);
  await pass();
  expect([discord.screen()[0], discord.kinds().at(-1), events().at(-1)]).toEqual(['Which?', 'respond', 'hidden']);
});

describe('a withdrawn flash', () => {
  test.each([
    ['the engine', ({ outbox, session }) => outbox.withdraw(session)],
    ['a newer card', ({ post }) => post(card('over'))],
    ['a shutdown', ({ outbox }) => void outbox.drain()],
  ])('is covered at once, when that is by %s', async (_, withdraw) => {
    const bot = setUp();
    const events = bot.post(flashCard());
    await bot.pass(1000);
    withdraw(bot);
    await bot.pass();
    expect([bot.discord.screen()[0], events()]).toEqual([COVER, ['sent', 'hiding', 'withdrawn']]);
  });

  test('is never shown if it was still queued', async () => {
    const { discord, post, pass, outbox, session } = setUp();
    discord.fail('post', RATE_LIMITED, 1);
    const events = post(flashCard());
    await pass();
    outbox.withdraw(session);
    await pass(5000);
    expect([discord.screen(), events()]).toEqual([[], ['stalled', 'withdrawn']]);
  });

  test('is found by its nonce and covered if it was unconfirmed', async () => {
    const { discord, post, pass, outbox, session } = setUp();
    discord.fail('post', RESPONSE_LOST, 1);
    const events = post(flashCard());
    await pass();
    outbox.withdraw(session);
    await pass();
    expect([discord.screen(), events().at(-1)]).toEqual([[COVER], 'withdrawn']);
  });

  test('holds up the next card for a second if its hide fails, and that card avoids its message', async () => {
    const { discord, post, pass, newest } = setUp();
    post(flashCard());
    await pass();
    discord.fail('edit by channel', RATE_LIMITED, 1);
    post(card('over'), { editTarget: { messageId: newest().id } });
    await pass(999);
    expect(discord.screen()).toEqual(['4 8 15']);
    await pass(1);
    expect(discord.screen()).toEqual(['4 8 15', 'over']);
    await pass(1000);
    expect(discord.screen()).toEqual([COVER, 'over']);
  });

  test('holds up a shutdown until it is hidden', async () => {
    const { discord, post, pass, outbox } = setUp();
    post(flashCard());
    await pass();
    discord.fail('edit by channel', RATE_LIMITED, 2);
    const screenAtExit = outbox.drain().then(discord.screen);
    await pass(5000);
    expect(await screenAtExit).toEqual([COVER]);
  });
});

describe('a hide', () => {
  test('goes by the channel at once if the token fails', async () => {
    const { discord, post, pass, interact } = setUp();
    discord.fail('edit by token', TIMEOUT);
    post(flashCard(), { reply: interact() });
    await pass(3000);
    expect([discord.kinds(), discord.screen()]).toEqual([['respond', 'edit by token', 'edit by channel'], ['Which?']]);
  });

  test.each([
    ['keeps failing', TIMEOUT, 5],
    ['is refused', ARCHIVED, 1],
  ])('deletes the message if its edit %s', async (_, fault, edits) => {
    const { discord, post, pass } = setUp();
    discord.fail('edit by channel', fault);
    const events = post(flashCard());
    await pass(10_000);
    expect(discord.kinds()).toEqual(['post', ...Array(edits).fill('edit by channel'), 'delete by channel']);
    expect([discord.screen(), events().at(-1)]).toEqual([[], 'lost']);
  });

  test('reports that the flash may be showing after ten minutes of refusals', async () => {
    const { discord, post, pass, reports } = setUp();
    for (const kind of ['edit by channel', 'delete by channel']) discord.fail(kind, NO_PERMISSION);
    post(flashCard());
    await pass(9 * 60_000);
    expect(reports.at(-1).event.kind).toBe('hiding');
    await pass(2 * 60_000);
    expect(reports.at(-1).event).toEqual({ kind: 'failed', mayShow: true });
  });
});

describe('a flash that replaces a card', () => {
  test('is lost, and not posted, if that card has been deleted', async () => {
    const { discord, post, pass } = setUp();
    const events = post(flashCard(), { editTarget: { messageId: '7' } });
    await pass();
    expect([discord.kinds(), events()]).toEqual([['edit by channel'], ['lost']]);
  });

  test('is covered and lost if it stays unconfirmed', async () => {
    const { discord, post, pass } = setUp();
    discord.fail('edit by channel', RESPONSE_LOST);
    const events = post(flashCard(), { editTarget: { messageId: discord.create({}).id } });
    await pass(3000);
    discord.fail('edit by channel', RESPONSE_LOST, 0);
    await pass(4000);
    expect([discord.screen(), events().at(-1)]).toEqual([[COVER], 'lost']);
  });
});
