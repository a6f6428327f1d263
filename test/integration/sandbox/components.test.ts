import { ContainerBuilder, MessageFlags, type ButtonInteraction, type TextChannel } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { answer, connect, nextInteraction, openScene, PLAIN_INTENTS, webhookOf } from './scene.ts';

const V2 = MessageFlags.IsComponentsV2;
/** The start of a PNG of 960 by 540 pixels. */
const PNG = Buffer.from('89504e470d0a1a0a0000000d49484452000003c00000021c', 'hex');
const PICTURE = { name: 'chart.png', data: PNG };

const text = (content = 'Hello') => ({ type: 10, content });
const button = (label = 'Go', more = {}) => ({ type: 2, style: 2, label, custom_id: label, ...more });
const row = (...components) => ({ type: 1, components });
const container = (...components) => ({ type: 17, accent_color: 0x5865f2, components });
const section = (accessory, ...components) => ({ type: 9, components, accessory });
const gallery = (url = 'attachment://chart.png') => ({ type: 12, items: [{ media: { url }, description: 'A chart' }] });
const thumbnail = { type: 11, media: { url: 'attachment://chart.png' } };
const times = (count, make) => Array.from({ length: count }, (_, index) => make(String(index)));
const layout = (...components) => ({ flags: V2, components });
const wholeEdit = (...components) => ({ ...layout(...components), content: null, embeds: [], attachments: [] });

async function openWith(body, files = []) {
  const scene = await openScene();
  const sent = await scene.rest.post(scene.messages, { body, files });
  const [message] = scene.sandbox.messages(scene.channel);
  const edit = (changes, uploads = []) =>
    scene.rest.patch(`${scene.messages}/${message.id}`, { body: changes, files: uploads });
  return { ...scene, sent, message, edit };
}

describe('a new message', () => {
  test.each([
    ['a Text Display without the flag', { components: [text()] }, 'without the Components V2 flag'],
    ['six rows without the flag', { components: times(6, (id) => row(button(id))) }, 'at most 5 action rows'],
    ['content', { ...layout(text()), content: 'Hi' }, 'cannot be sent with'],
    ['an embed', { ...layout(text()), embeds: [{ title: 'Hi' }] }, 'cannot be sent with'],
    ['a sticker', { ...layout(text()), sticker_ids: ['1'] }, 'cannot be sent with'],
    ['no components', layout(), 'empty message'],
    ['an empty Text Display', layout(text('')), 'components.0.content'],
    ['an empty container', layout(container()), 'components.0.components'],
    ['a container in a container', layout(container(container(text()))), 'components.0.components.0.type'],
    ['a button outside a row', layout(button()), 'components.0.type'],
    ['a thumbnail outside a section', layout(container(thumbnail)), 'components.0.components.0.type'],
    ['text in a row', layout(row(text())), 'components.0.components.0.type'],
    ['a section without an accessory', layout(section(undefined, text())), 'components.0.accessory'],
    ['four texts in a section', layout(section(button(), ...times(4, text))), 'components.0.components'],
    ['a colour beyond white', layout({ ...container(text()), accent_color: 0x1000000 }), 'accent_color'],
    ['a word as an emoji', layout(row(button('Go', { emoji: { name: 'go' } }))), 'emoji'],
    ['41 components', layout(container(...times(37, text), section(button(), text()))), 'not 41'],
    ['4,001 characters', layout(text('x'.repeat(2000)), section(button(), text('x'.repeat(1999)))), 'not 4001'],
    ['a custom id twice', layout(container(section(button(), text())), row(button())), 'custom ids must be unique'],
    ['an id twice', layout({ ...text(), id: 3 }, { ...text(), id: 3 }), 'ids must be unique'],
    ['a picture that was not uploaded', layout(gallery()), 'no attachment named chart.png'],
    ['a link as a file', layout({ type: 13, file: { url: 'http://127.0.0.1/a.txt' } }), 'must be attachment://'],
  ])('with %s is a violation', async (_, body, reason) => {
    const { sandbox, rest, messages } = await openScene();
    await expect(rest.post(messages, { body })).rejects.toMatchObject({ status: 400 });
    expect(sandbox.violations).toEqual([{ kind: 'invalid request', detail: expect.stringContaining(reason) }]);
  });

  test.each([
    ['40 components', layout(container(...times(36, text), section(button(), text())))],
    ['4,000 characters', layout(text('x'.repeat(2000)), section(button(), text('x'.repeat(1998))))],
    ['six rows', layout(...times(6, (id) => row(button(id))))],
  ])('may have %s', async (_, body) => {
    const { message } = await openWith(body);
    expect(message.layout).toMatchObject(body.components);
  });

  test('is read as its text, its buttons and the files that it points to', async () => {
    const rules = button('Rules', { emoji: { name: '📖' } });
    const card = container(text('### Title'), { type: 14 }, section(rules, text('One'), text('Two')), gallery());
    const { message } = await openWith(layout(card, row(button('1'), button('2'))), [
      { name: 'unused.txt', data: 'x' },
      PICTURE,
    ]);
    const seen = {
      content: '### Title\nOne\nTwo',
      accent: 0x5865f2,
      layout: [{ type: 17 }, { type: 1 }],
      buttons: [
        { label: 'Rules', emoji: '📖', row: 0 },
        { label: '1', row: 1 },
        { label: '2', row: 1 },
      ],
      attachments: [{ name: 'chart.png', description: 'A chart', bytes: PNG }],
    };
    expect(message).toMatchObject({ ...seen, revisions: [seen] });
  });

  test('comes back without content or attachments, with numbered components and resolved media', async () => {
    const file = { type: 13, file: { url: 'attachment://data.json' } };
    const body = layout(container({ ...text(), id: 2 }, gallery(), file, section(thumbnail, { ...text(), id: 0 })));
    const { sent, message, rest, messages } = await openWith(body, [PICTURE, { name: 'data.json', data: '{}' }]);
    const [picture, data] = message.attachments;
    const media = { url: expect.stringMatching(/^http:.*chart\.png$/), attachment_id: picture.id, width: 960 };
    const components = [
      { id: 2, content: 'Hello' },
      { id: 3, items: [{ media: { ...media, height: 540, content_type: 'image/png' }, description: 'A chart' }] },
      { id: 4, name: 'data.json', size: 2, file: { attachment_id: data.id } },
      { id: 5, components: [{ id: 6 }], accessory: { id: 7, media } },
    ];
    expect(sent).toMatchObject({ flags: V2, content: '', attachments: [], components: [{ id: 1, components }] });
    expect(await rest.get(messages)).toEqual([sent]);
  });

  test('pings from its Text Displays as allowed, with a notification that has no words', async () => {
    const { sandbox, channel, ada, rest, messages } = await openScene();
    sandbox.setOverwrite(channel, sandbox.botId, { allow: ['MentionEveryone'] });
    const content = `@everyone <@${ada.id}>`;
    const allowed = { allowed_mentions: { parse: [], users: [ada.id] } };
    await rest.post(messages, { body: layout(container(text(content))) });
    await rest.post(messages, { body: { ...layout(section(button(), text(content))), ...allowed } });
    await rest.post(messages, { body: { ...layout(text(content)), ...allowed, flags: V2 | 4096 } });
    await rest.post(messages, { body: { content, ...allowed } });
    expect(sandbox.messages(channel)).toMatchObject([
      { pinged: [ada.id], pingedEveryone: true, pushText: '' },
      { pinged: [ada.id], pingedEveryone: false, pushText: '' },
      { pinged: [], pings: [ada.id] },
      { pinged: [ada.id], pushText: content },
    ]);
  });

  test('is read by AutoMod', async () => {
    const { sandbox, guild, rest, messages } = await openScene();
    sandbox.blockWord(guild, 'heck');
    const body = layout(container(text(), section(button(), text('Oh heck'))));
    await expect(rest.post(messages, { body })).rejects.toMatchObject({ code: 200000 });
  });
});

describe('an edit', () => {
  test('switches a classic message to Components V2 only if it empties the content and the embeds', async () => {
    const { message, edit } = await openWith({ content: 'Plain', embeds: [{ title: 'Embed' }] });
    await expect(edit({ ...layout(text()), embeds: [] })).rejects.toThrow('content: must be emptied');
    await expect(edit({ ...layout(text()), content: null })).rejects.toThrow('embeds: must be []');
    await expect(edit({ ...layout(text()), content: null, embeds: null })).rejects.toThrow('embeds: must be []');
    expect(await edit(wholeEdit(container(text())))).toMatchObject({ flags: V2, content: '', embeds: [] });
    expect(await edit(wholeEdit(text('Again')))).toMatchObject({ flags: V2, edited_timestamp: expect.any(String) });
    expect(message.revisions.map((each) => [each.content, each.accent, each.layout?.length])).toEqual([
      ['Plain', undefined, undefined],
      ['Hello', 0x5865f2, 1],
      ['Again', undefined, 1],
    ]);
    expect(message.accent).toBeUndefined();
  });

  test('never switches back, and has to repeat the flag', async () => {
    const { message, edit } = await openWith(layout(text()));
    await expect(edit({ content: 'Plain', components: [], flags: 0 })).rejects.toThrow('never becomes classic');
    await expect(edit({ content: 'Plain' })).rejects.toThrow('never becomes classic');
    await expect(edit({ components: [text('New')] })).rejects.toThrow('without the Components V2 flag');
    expect(message.revisions).toHaveLength(1);
  });

  test('that sends only rows erases the text', async () => {
    const { message, edit } = await openWith(layout(text(), row(button())));
    await edit({ components: [row(button('Stop'))] });
    expect(message).toMatchObject({ flags: V2, content: '', buttons: [{ label: 'Stop' }] });
  });

  test('keeps a picture only if its list of attachments does', async () => {
    const { message, edit } = await openWith(layout(gallery()), [PICTURE]);
    const [{ id }] = message.attachments;
    await expect(edit(wholeEdit(gallery()))).rejects.toThrow('no attachment named chart.png');
    await edit({ ...wholeEdit(text(), gallery()), attachments: [{ id }] });
    await edit({ ...wholeEdit(gallery()), attachments: [{ id: 0 }] }, [{ ...PICTURE, data: 'new' }]);
    await edit(wholeEdit(text()));
    const files = message.revisions.map(({ attachments }) => attachments.map(({ bytes }) => bytes));
    expect(files).toEqual([[PNG], [PNG], [Buffer.from('new')], []]);
  });

  test('rebuilds the mentions, and notifies nobody', async () => {
    const { message, edit, ada } = await openWith(layout(text()));
    await edit(wholeEdit(text(`<@${ada.id}>`)));
    expect(message).toMatchObject({ pings: [ada.id], pinged: [] });
    await edit({ ...wholeEdit(text(`<@${ada.id}>`)), allowed_mentions: { parse: [] } });
    expect(message.pings).toEqual([]);
  });
});

describe('an interaction', () => {
  test('is answered, updated and followed up with layouts that discord.js builds and reads', async () => {
    const { sandbox, channel, ada } = await openScene();
    const { client } = await connect(sandbox);
    const card = (words) => new ContainerBuilder(container(section(button(), text(words))));
    await (client.channels.cache.get(channel.id) as TextChannel).send(layout(card('Asked')));
    const [message] = sandbox.messages(channel);

    sandbox.click(ada, message, 'Go');
    const press = await nextInteraction<ButtonInteraction>(client);
    expect(press.message.components[0].toJSON()).toMatchObject(card('Asked').toJSON());
    await press.update(layout(card('Answered')));
    await press.followUp({ components: [card('Private')], flags: V2 | MessageFlags.Ephemeral });
    expect(sandbox.messages(channel, ada)).toMatchObject([
      { content: 'Answered' },
      { content: 'Private', viewer: ada },
    ]);
    expect(sandbox.violations).toEqual([]);
  });

  test.each([
    ['an edit', 'patch', '/messages/@original'],
    ['a follow-up', 'post', ''],
  ])('is deferred without the flag, which comes with %s', async (_, method, path) => {
    const { sandbox, channel, ada, rest } = await openScene();
    const command = sandbox.command(ada, channel, 'ping');
    await expect(answer(rest, command, 5, { flags: V2 })).rejects.toThrow('32768 cannot be set here');
    await answer(rest, command, 5, { flags: 64 });
    await rest[method](`${webhookOf(sandbox, command)}${path}`, { body: layout(text()) });
    expect(sandbox.messages(channel, ada)).toMatchObject([{ content: 'Hello', flags: V2 | 64, loading: false }]);
  });

  test('can upload without Attach Files, which the channel routes need', async () => {
    const { sandbox, channel, ada, rest, messages, edit } = await openWith(layout(text()));
    sandbox.setOverwrite(channel, sandbox.botId, { deny: ['AttachFiles'] });
    const upload = { body: layout(gallery()), files: [PICTURE] };
    await expect(rest.post(messages, upload)).rejects.toMatchObject({ code: 50013 });
    await expect(edit(upload.body, upload.files)).rejects.toMatchObject({ code: 50013 });

    const command = sandbox.command(ada, channel, 'ping');
    const body = { type: 4, data: upload.body };
    await rest.post(`/interactions/${command.id}/${command.token}/callback`, { ...upload, body, auth: false });
    await rest.post(webhookOf(sandbox, command), upload);
    expect(sandbox.messages(channel).map(({ attachments }) => attachments.length)).toEqual([0, 1, 1]);
  });
});

test("without Message Content, another bot's components are blank and the bot's own are not", async () => {
  const { sandbox, channel, rest, messages } = await openScene();
  const [blind, reading] = [await connect(sandbox, { intents: PLAIN_INTENTS }), await connect(sandbox)];
  sandbox.type(sandbox.addUser('Other', { bot: true }), channel, 'Theirs', { hasLayout: true });
  await rest.post(messages, { body: layout(text('Ours')) });
  await sandbox.waitFor(() => blind.received.length === 2 && reading.received.length === 2);
  const textsFor = ({ received }) => received.map(({ components }) => components[0]?.content);
  expect(textsFor(blind)).toEqual([undefined, 'Ours']);
  expect(textsFor(reading)).toEqual(['Theirs', 'Ours']);
});

test('a test can have types of component refused, which is no violation and leaves an interaction open', async () => {
  const { sandbox, channel, ada, rest, messages, edit } = await openWith(layout(text()));
  const body = layout(container({ type: 14 }, text()));
  const refusal = { status: 400, code: 50035 };
  sandbox.refuseComponents([14]);
  const command = sandbox.command(ada, channel, 'ping');
  await expect(rest.post(messages, { body })).rejects.toMatchObject(refusal);
  await expect(edit(body)).rejects.toMatchObject(refusal);
  await expect(answer(rest, command, 4, body)).rejects.toMatchObject(refusal);
  await answer(rest, command, 4, layout(text('Bare')));

  sandbox.refuseComponents([]);
  await rest.post(messages, { body });
  expect(sandbox.messages(channel).map(({ content }) => content)).toEqual(['Hello', 'Bare', 'Hello']);
  expect(sandbox.violations).toEqual([]);
});
