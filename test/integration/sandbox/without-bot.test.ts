// What an app can and cannot do in a place that its bot is not in.
import { expect, test } from 'vitest';
import type { Interaction } from '../../../src/sandbox/index.ts';
import { answer, BUTTONS, connect, nextInteraction, openInstalls, recordEvents, webhookOf } from './scene.ts';

test('the bot receives nothing but interactions from places that it is not in', async () => {
  const { sandbox, rest, ada, guild, channel, group, friends, commandsOnly, absent } = await openInstalls();
  const { client } = await connect(sandbox);
  expect([...client.guilds.cache.keys()]).toEqual([guild.id]);
  const events = recordEvents(client);

  for (const bot of ['commands', 'absent'] as const) {
    const stranger = sandbox.addGuild({ bot });
    sandbox.addRole(stranger, 'Hosts');
    sandbox.addThread(sandbox.addChannel(stranger));
  }
  for (const place of [group, friends, commandsOnly, absent]) {
    sandbox.deleteMessage(sandbox.type(ada, place, `<@${sandbox.botId}> 50`));
    const command = sandbox.command(ada, place, 'duel');
    const original = `${webhookOf(sandbox, command)}/messages/@original` as const;
    await answer(rest, command, 4, { content: 'One' });
    await expect(rest.patch(original, { body: { content: 'Two' } })).resolves.toMatchObject({ content: 'Two' });
    await rest.delete(original);
    expect(sandbox.messages(place)).toEqual([]);
  }
  sandbox.type(ada, channel, 'Received');
  await expect.poll(() => events.map(({ t }) => t)).toEqual([...Array(4).fill('INTERACTION_CREATE'), 'MESSAGE_CREATE']);
  expect(sandbox.violations).toEqual([]);
});

test('every channel route is refused there, and counts as a violation', async () => {
  const { sandbox, rest, ada, group, friends, commandsOnly, absent } = await openInstalls();
  for (const place of [group, friends, commandsOnly, absent]) {
    const command = sandbox.command(ada, place, 'duel');
    await answer(rest, command, 4, { content: 'Duel' });
    const route = `/channels/${place.id}` as const;
    const message = `${route}/messages/${(await sandbox.replyTo(command)).id}` as const;
    const body = { content: 'Hi' };
    const before = sandbox.violations.length;
    const answers = await Promise.allSettled([
      rest.get(route),
      rest.get(`${route}/messages`),
      rest.post(`${route}/messages`, { body }),
      rest.post(`${route}/threads`, { body: { name: 'Side', type: 11 } }),
      rest.get(message),
      rest.patch(message, { body }),
      rest.delete(message),
      rest.put(`${message}/reactions/${encodeURIComponent('✅')}/@me`),
    ]);
    expect(answers).toMatchObject(Array(8).fill({ reason: { status: 403, code: 50001 } }));
    expect(sandbox.violations.slice(before)).toMatchObject(Array(8).fill({ kind: 'not a member' }));
  }
});

test('a bot that was once a member may find out by trying', async () => {
  const { sandbox, rest } = await openInstalls();
  const guild = sandbox.addGuild({ bot: 'absent' });
  const channel = sandbox.addChannel(guild);
  sandbox.inviteBot(guild);
  sandbox.kickBot(guild);
  await expect(rest.get(`/channels/${channel.id}`)).rejects.toMatchObject({ code: 50001 });
  expect(sandbox.violations).toEqual([]);
});

test('a user install alone allows five follow-ups, and edits beyond them', async () => {
  const { sandbox, rest, ada, channel, group, commandsOnly, absent } = await openInstalls();
  for (const [place, code] of [[group, 40094], [absent, 40094], [commandsOnly], [channel]] as const) {
    const command = sandbox.command(ada, place, 'duel');
    const webhook = webhookOf(sandbox, command);
    const body = { content: 'More' };
    await answer(rest, command, 4, body);
    for (let count = 0; count < 5; count++) await rest.post(webhook, { body });
    await Promise.allSettled([rest.post(webhook, { body })]);
    expect([sandbox.requests.at(-1)?.code, sandbox.messages(place).length]).toEqual([code, code ? 6 : 7]);

    const edit = (): Promise<unknown> => rest.patch(`${webhook}/messages/@original`, { auth: false, body });
    await expect(edit()).resolves.toMatchObject(body);
    sandbox.expireTokens();
    await expect(edit()).rejects.toMatchObject({ code: 50027 });
  }
});

test('without Use External Apps every reply is private, unless the server has added the app', async () => {
  const { sandbox, rest, ada, channel, commandsOnly, absent } = await openInstalls();
  const query = new URLSearchParams({ with_response: 'true' });
  const reply = ({ id, token }: Interaction, type: number, data?: object): Promise<unknown> =>
    rest.post(`/interactions/${id}/${token}/callback`, { query, body: { type, data } });

  for (const [place, isPrivate] of [
    [absent, true],
    [commandsOnly, false],
    [channel, false],
  ] as const) {
    sandbox.setOverwrite(place, ada.id, { deny: ['UseExternalApps'] });
    const [body, flags] = [{ content: 'Duel' }, isPrivate ? 64 : 0];
    const interaction = { response_message_ephemeral: isPrivate };
    const command = sandbox.command(ada, place, 'duel');
    expect(await reply(command, 4, body)).toMatchObject({ interaction, resource: { message: { flags } } });
    expect(await rest.post(webhookOf(sandbox, command), { body })).toMatchObject({ flags });
    expect(await reply(sandbox.command(ada, place, 'duel'), 5)).toMatchObject({ interaction });
    expect([sandbox.messages(place, ada).length, sandbox.messages(place).length]).toEqual([3, isPrivate ? 0 : 3]);
  }
});

test("someone who may not write gets private replies from another's app, but can still update its message", async () => {
  const { sandbox, rest, ada, ben, commandsOnly, absent } = await openInstalls();
  const { client } = await connect(sandbox);
  for (const [place, viewer] of [[absent, ben], [commandsOnly]] as const) {
    sandbox.setOverwrite(place, ben.id, { deny: ['SendMessages'] });
    const command = sandbox.command(ada, place, 'duel');
    const interaction = await nextInteraction(client);
    if (interaction.isRepliable()) await interaction.reply({ content: 'Duel', components: BUTTONS });
    const card = await sandbox.replyTo(command);

    const click = sandbox.click(ben, card, 'Go');
    await nextInteraction(client);
    await answer(rest, click, 4, { content: 'Reply' });
    expect((await sandbox.replyTo(click)).viewer).toBe(viewer);
    const update = sandbox.click(ben, card, 'Go');
    await nextInteraction(client);
    await answer(rest, update, 7, { content: 'Updated' });
    expect([card.content, card.viewer]).toEqual(['Updated', undefined]);
  }
});

test("a click's token reaches the clicked message after an update, but not after a reply", async () => {
  const { sandbox, rest, ada, ben, group } = await openInstalls();
  for (const type of [6, 7]) {
    const command = sandbox.command(ada, group, 'duel');
    await answer(rest, command, 4, { content: 'Duel', components: BUTTONS });
    const card = await sandbox.replyTo(command);
    const body = { content: 'Edited' };

    const replied = sandbox.click(ben, card, 'Go');
    const messages = `${webhookOf(sandbox, replied)}/messages` as const;
    await answer(rest, replied, 4, { content: 'Reply' });
    await rest.patch(`${messages}/@original`, { body });
    await expect(rest.patch(`${messages}/${card.id}`, { body })).rejects.toMatchObject({ code: 10008 });
    await expect(rest.delete(`${messages}/${card.id}`)).rejects.toMatchObject({ code: 10008 });
    expect([card.content, (await sandbox.replyTo(replied)).content]).toEqual(['Duel', 'Edited']);

    const updated = sandbox.click(ben, card, 'Go');
    const original = `${webhookOf(sandbox, updated)}/messages/@original` as const;
    await answer(rest, updated, type, type === 7 ? { content: 'Updated' } : undefined);
    await rest.patch(original, { body });
    expect(card.content).toBe('Edited');
    await rest.delete(original);
    expect(sandbox.messages(group)).not.toContain(card);
  }
});
