import { expect, test } from 'vitest';
import type { Locale } from '../../../src/sandbox/index.ts';
import { answer, BUTTONS, connect, nextInteraction, openScene, recordEvents, type Scene } from './scene.ts';

const PING = { name: 'ping', description: 'Ping' };
const option = (name: string, more: object = {}): object => ({ type: 3, name, description: 'A', ...more });
const withChoice = (translations: object): object => ({
  options: [option('a', { choices: [{ name: 'A', value: 'a', name_localizations: translations }] })],
});

const register = ({ sandbox, rest }: Scene, more: object): Promise<unknown> =>
  rest.put(`/applications/${sandbox.botId}/commands`, { body: [{ ...PING, ...more }] });

const modal = (title = 'T', more: object = {}): object => ({
  custom_id: 'm',
  title,
  components: [{ type: 18, label: 'L', component: { type: 4, custom_id: 'value', style: 1 }, ...more }],
});

test("each interaction has its person's locale of that moment, and a typed message has none", async () => {
  const { sandbox, channel, ada, rest } = await openScene();
  const { client, received } = await connect(sandbox);
  const events = recordEvents(client);
  const ben = sandbox.addUser('Ben', { locale: 'de' });
  const nextLocales = (): Promise<unknown> =>
    nextInteraction(client).then(({ locale, guildLocale }) => [locale, guildLocale]);

  sandbox.type(ben, channel, 'Hallo');
  await sandbox.waitFor(() => received.length > 0);
  expect(JSON.stringify(events.filter(({ t }) => t === 'MESSAGE_CREATE'))).toMatch(/^(?!.*locale).*Hallo/);

  const command = sandbox.command(ada, channel, 'ping');
  expect(await nextLocales()).toEqual(['en-US', 'en-US']);
  await answer(rest, command, 4, { content: 'Ask', components: BUTTONS });
  const click = sandbox.click(ben, await sandbox.replyTo(command), 'Go');
  expect(await nextLocales()).toEqual(['de', 'en-US']);
  await answer(rest, click, 9, modal());
  sandbox.setLocale(ben, 'pt-BR');
  sandbox.submitModal(click, '1');
  expect(await nextLocales()).toEqual(['pt-BR', 'en-US']);
  expect(() => sandbox.setLocale(ben, 'pt' as Locale)).toThrow('no locale pt');
});

test("a translation needs one of Discord's locales, and obeys its field's rule", async () => {
  const scene = await openScene();
  const [longest, tooLong] = ['я'.repeat(100), 'я'.repeat(101)];
  await register(scene, {
    name_localizations: { hi: 'पिंग', de: 'ping' },
    description_localizations: { ru: longest },
    ...withChoice({ 'es-419': longest }),
  });
  for (const more of [
    { description_localizations: { es: 'Hola' } },
    { description_localizations: { ru: tooLong } },
    { name_localizations: { de: 'Groß' } },
    { options: [option('a', { description_localizations: { de: '' } })] },
    { options: [option('a'), option('b', { name_localizations: { de: 'a' } })] },
    { options: ['a', 'b'].map((name) => option(name, { name_localizations: { de: 'c' } })) },
    withChoice({ pt: 'A' }),
    withChoice({ ru: tooLong }),
  ]) {
    await expect(register(scene, more), JSON.stringify(more)).rejects.toMatchObject({ code: 50035 });
  }
});

test("only the longest version of each field counts towards a command's 8,000 characters", async () => {
  const scene = await openScene();
  const translations = { de: 'x'.repeat(99), ru: 'я'.repeat(99), fr: 'x' };
  const choices = Array(20).fill({ name: 'A', value: 'a', name_localizations: translations });
  // An option has 2 characters of its own and 100 for each choice, and the command's name has 4.
  const options = ['a', 'b', 'c'].map((name) => option(name, { choices }));
  options.push(option('d', { choices: choices.slice(1) }));
  const withDescription = (length: number): Promise<unknown> =>
    register(scene, { options, description_localizations: { de: 'x'.repeat(length) } });
  await expect(withDescription(88)).resolves.toHaveLength(1);
  await expect(withDescription(89)).rejects.toThrow('8,000');
});

test('a list of commands has their translations only on request', async () => {
  const scene = await openScene();
  const translated = { description_localizations: { de: 'Klingeln' }, ...withChoice({ ru: 'Я' }) };
  await register(scene, translated);
  const list = (query: string): Promise<unknown> =>
    scene.rest.get(`/applications/${scene.sandbox.botId}/commands`, { query: new URLSearchParams(query) });
  expect(await list('with_localizations=true')).toMatchObject([translated]);
  for (const query of ['', 'with_localizations=false']) {
    const listed = await list(query);
    expect(listed).toMatchObject([{ ...PING, options: [{ choices: [{ name: 'A', value: 'a' }] }] }]);
    expect(JSON.stringify(listed)).not.toContain('localizations');
  }
});

test('the texts that a translation may outgrow are held to their exact lengths', async () => {
  const { sandbox, channel, ada, rest, messages } = await openScene();
  const show = (data: object): Promise<unknown> => answer(rest, sandbox.command(ada, channel, 'ping'), 9, data);
  const button = (label: string): object => ({ type: 1, components: [{ type: 2, style: 1, custom_id: 'a', label }] });
  const files = [{ name: 'a.png', data: 'a' }];
  const limits: [number, (text: string) => Promise<unknown>][] = [
    [45, (title) => show(modal(title))],
    [45, (label) => show(modal('T', { label }))],
    [100, (description) => show(modal('T', { description }))],
    [80, (label) => rest.post(messages, { body: { components: [button(label)] } })],
    [100, (name) => rest.post(`/channels/${channel.id}/threads`, { body: { name, type: 11 } })],
    [1024, (description) => rest.post(messages, { files, body: { attachments: [{ id: 0, description }] } })],
  ];
  for (const [length, send] of limits) {
    await send('я'.repeat(length));
    await expect(send('я'.repeat(length + 1))).rejects.toMatchObject({ code: 50035 });
  }
});
