import { InteractionResponseType as Type, InteractionType, MessageFlags } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { sentence } from '../../harness/sentence.ts';
import { ALREADY_ANSWERED, ARCHIVED, INVALID, RESPONSE_LOST, TIMEOUT, TOO_LARGE } from '../outbox/scripted-api.ts';
import { card, setUp } from '../outbox/support.ts';

/** The types of the first responses that were tried, and the kinds of all other requests. */
const sent = ({ requests }) => requests.map(({ kind, body }) => (kind === 'respond' ? body.type : kind));

test('only the first answer is sent, and no deferral follows it', async () => {
  const { discord, interact, pass } = setUp();
  const reply = interact();
  const answers = Promise.all([reply.show(card('a'), 'ephemeral'), reply.show(card('b'), 'public')]);
  reply.dismiss();
  await pass(5000);
  expect(await answers).toEqual([expect.objectContaining({ isPrivate: true }), undefined]);
  expect([sent(discord), discord.screen()]).toEqual([[Type.ChannelMessageWithSource], ['a']]);
  expect([reply.isOpen(), reply.status()]).toEqual([false, 'acknowledged']);
});

test('a dropped reply sends nothing, and an autocomplete is never deferred', async () => {
  const { discord, interact, pass } = setUp();
  interact().drop();
  const autocomplete = interact(undefined, { type: InteractionType.ApplicationCommandAutocomplete });
  await pass(2500);
  autocomplete.suggest([]);
  await pass();
  expect(sent(discord)).toEqual([Type.ApplicationCommandAutocompleteResult]);
});

describe('a slow reply', () => {
  test('is deferred after 1.8 seconds as ephemeral, and cannot be made public then', async () => {
    const { discord, interact, pass, newest } = setUp();
    const reply = interact();
    await pass(1799);
    expect([sent(discord), reply.canBePublic()]).toEqual([[], true]);
    await pass(1);
    reply.deferAs('public');
    expect([reply.isOpen(), reply.canBePublic()]).toEqual([true, false]);
    expect(await reply.show(card('a'), 'ephemeral')).toMatchObject({ wasDeferred: true });
    expect(sent(discord)).toEqual([Type.DeferredChannelMessageWithSource, 'edit by token']);
    expect([discord.screen(), newest().flags]).toEqual([['a'], MessageFlags.Ephemeral | MessageFlags.IsComponentsV2]);
  });

  test('stays public if it was told so in time', async () => {
    const { interact, pass } = setUp();
    const reply = interact();
    reply.deferAs('public');
    await pass(2000);
    expect(reply.canBePublic()).toBe(true);
    expect(await reply.show(card('a'), 'public')).toMatchObject({ isPrivate: false });
  });

  test.each([
    ['update', ['new']],
    ['ephemeral', ['old', '']],
  ])('can update the pressed message only if it is deferred as an update (%s)', async (destination, screen) => {
    const { discord, interact, pass } = setUp();
    const reply = interact(discord.create({ content: 'old' }));
    reply.deferAs(destination);
    await pass(2000);
    await reply.updateSource(card('new'));
    expect(discord.screen()).toEqual(screen);
  });

  test('opens no modal, and says so', async () => {
    const { discord, interact, pass } = setUp();
    const slow = interact();
    await pass(2000);
    for (const reply of [slow, interact()]) reply.askInModal(['submit'], 'Title', { label: 'Guess' });
    await pass();
    expect(discord.screen()).toEqual([sentence('en', 'game.tooSlow')]);
    expect(sent(discord).filter((type) => type === Type.Modal)).toHaveLength(1);
  });
});

test.each([
  ['a command says that it is done', false, 0, [Type.ChannelMessageWithSource]],
  ['a press shows nothing', true, 0, [Type.DeferredMessageUpdate]],
  ['a deferral deletes it', true, 2000, [Type.DeferredChannelMessageWithSource, 'delete by token']],
])('dismissing %s', async (_, isPress, ms, requests) => {
  const { discord, interact, pass } = setUp();
  const reply = interact(isPress ? discord.create({}) : undefined);
  await pass(ms);
  reply.dismiss();
  await pass(5000);
  expect(sent(discord)).toEqual(requests);
});

test.each([
  ['worked without a response', { respond: [RESPONSE_LOST, 1] }, 'acknowledged', ['a']],
  ['is found by its token', { respond: [RESPONSE_LOST] }, 'acknowledged', ['a']],
  ['never arrived', { respond: [TIMEOUT] }, 'unanswered', []],
  ['cannot be looked for', { respond: [TIMEOUT], 'read by token': [TIMEOUT] }, 'unsure', []],
  ['is refused', { respond: [INVALID] }, 'unanswered', []],
  ["comes after another instance's", { respond: [ALREADY_ANSWERED] }, 'taken', []],
])('the status of a first response that %s', async (_, faults, status, screen) => {
  const { discord, interact, pass, duplicates } = setUp();
  for (const [kind, fault] of Object.entries(faults)) discord.fail(kind, ...fault);
  const reply = interact();
  const shown = reply.show(card('a'), 'public');
  await pass(10_000);
  expect([reply.status(), discord.screen()]).toEqual([status, screen]);
  expect([(await shown) !== undefined, duplicates.length > 0]).toEqual([status === 'acknowledged', status === 'taken']);
});

test.each([
  ['a new message, if that is allowed', 'public', Type.ChannelMessageWithSource, ['old', 'new']],
  ['a bare acknowledgement otherwise', undefined, Type.DeferredMessageUpdate, ['old']],
])('a press on a message that cannot be edited gets %s', async (_, orElse, type, screen) => {
  const { discord, interact, logged } = setUp();
  discord.fail('respond', ARCHIVED, 1);
  await interact(discord.create({ content: 'old' })).updateSource(card('new'), orElse);
  expect([sent(discord), discord.screen(), logged]).toEqual([[Type.UpdateMessage, type], screen, []]);
});

test.each([
  ['is the first response', {}, 'chart', 1],
  ['is begun again behind a deferral', { respond: TIMEOUT }, 'chart', 1],
  ['gives way to text', { respond: TOO_LARGE, 'edit by token': TOO_LARGE }, 'text', 0],
])('an upload %s', async (_, faults, content, files) => {
  const { discord, interact, newest } = setUp();
  for (const [kind, fault] of Object.entries(faults)) discord.fail(kind, fault, 1);
  const file = { name: 'chart.png', description: 'A chart', data: Buffer.alloc(1) };
  await interact().upload(card('chart'), 'public', file, card('text'));
  expect([discord.screen(), newest().attachments.length]).toEqual([[content], files]);
});

test('edits of the original keep their order when the first has to be repeated', async () => {
  const { discord, interact, pass } = setUp();
  const reply = interact();
  await reply.show(card('a'), 'ephemeral');
  discord.fail('edit by token', TIMEOUT, 1);
  for (const text of ['b', 'c']) reply.editOriginal(card(text));
  await pass(1000);
  expect(discord.screen()).toEqual(['c']);
});
