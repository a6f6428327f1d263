import {
  AttachmentBuilder,
  MessageFlags,
  SlashCommandBuilder,
  type ButtonInteraction,
  type ChatInputCommandInteraction as CommandInteraction,
  type ModalSubmitInteraction,
} from 'discord.js';
import { expect, test } from 'vitest';
import { answer, BUTTONS, connect, nextInteraction, openScene } from './scene.ts';

const EVENT = new SlashCommandBuilder()
  .setName('event')
  .setDescription('Events')
  .setContexts(0)
  .addSubcommand((start) =>
    start
      .setName('start')
      .setDescription('Start')
      .addIntegerOption((option) => option.setName('min').setDescription('Lowest').setMinValue(1).setRequired(true))
      .addStringOption((option) => option.setName('pace').setDescription('Pace').addChoices({ name: 'A', value: 'a' }))
      .addUserOption((option) => option.setName('host').setDescription('Host'))
      .addRoleOption((option) => option.setName('role').setDescription('Role')),
  );

test('a command arrives with its options, member and permissions', async () => {
  const { sandbox, guild, channel, ada } = await openScene();
  const { client } = await connect(sandbox);
  await client.application?.commands.set([EVENT]);
  const role = sandbox.addRole(guild, 'Hosts', { permissions: ['ManageEvents'] });
  sandbox.giveRole(ada, role);
  sandbox.setOverwrite(channel, sandbox.botId, { deny: ['SendMessages'] });

  const handle = sandbox.command(ada, channel, 'event start', { min: 3, host: ada, role });
  const interaction = await nextInteraction<CommandInteraction<'cached'>>(client);
  const { options } = interaction;
  expect([options.getSubcommand(), options.getInteger('min')]).toEqual(['start', 3]);
  expect([options.getUser('host')?.id, options.getRole('role')?.name]).toEqual([ada.id, 'Hosts']);
  expect(interaction.member.roles.cache.has(role.id)).toBe(true);
  expect(interaction.memberPermissions.has('ManageEvents')).toBe(true);
  expect(interaction.appPermissions.has('SendMessages')).toBe(false);

  const { resource } = await interaction.reply({ content: `<@${ada.id}> <@&${role.id}>`, withResponse: true });
  expect(await sandbox.replyTo(handle)).toMatchObject({ id: resource?.message?.id, pings: [ada.id] });
  expect(sandbox.violations).toEqual([]);
});

test('a command that the client would not send throws', async () => {
  const { sandbox, channel, ada, rest } = await openScene();
  await rest.put(`/applications/${sandbox.botId}/commands`, { body: [EVENT] });
  expect(() => sandbox.command(ada, channel, 'ping')).toThrow('no command');
  expect(() => sandbox.command(ada, channel, 'event')).toThrow('needs one of: start');
  expect(() => sandbox.command(ada, channel, 'event start')).toThrow('needs the option min');
  expect(() => sandbox.command(ada, channel, 'event start', { min: 0 })).toThrow('whole number from 1');
  expect(() => sandbox.command(ada, channel, 'event start', { min: 1, max: 2 })).toThrow('no option max');
  expect(() => sandbox.command(ada, channel, 'event start', { min: 1, pace: 'b' })).toThrow('one of: a');
  expect(() => sandbox.command(ada, sandbox.dm(ada), 'event start', { min: 1 })).toThrow('cannot be used here');
});

test('invalid commands cannot be registered', async () => {
  const { sandbox, rest } = await openScene();
  const optional = { type: 3, name: 'a', description: 'A' };
  const valid = { name: 'ok', description: 'Fine' };
  for (const body of [
    [{ ...valid, name: 'Upper' }],
    [{ ...valid, description: 'x'.repeat(101) }],
    [{ ...valid, options: [optional, { ...optional, name: 'b', required: true }] }],
    [valid, valid],
  ]) {
    await expect(rest.put(`/applications/${sandbox.botId}/commands`, { body })).rejects.toMatchObject({ code: 50035 });
  }
});

test('a private reply is deferred, filled with a file, and seen by one person', async () => {
  const { sandbox, channel, ada, rest, messages } = await openScene();
  const { client } = await connect(sandbox);
  const handle = sandbox.command(ada, channel, 'ping');
  const interaction = await nextInteraction<CommandInteraction>(client);
  await interaction.deferReply({ flags: MessageFlags.Ephemeral });
  expect(await handle.answered).toMatchObject({ kind: 'deferred', message: { loading: true } });

  const bytes = Buffer.from([0, 13, 10, 45, 45, 255]);
  await interaction.editReply({ files: [new AttachmentBuilder(bytes, { name: 'a.png', description: 'A chart' })] });
  const reply = await sandbox.replyTo(handle);
  expect(reply.attachments).toMatchObject([{ bytes, name: 'a.png', description: 'A chart' }]);
  expect([sandbox.messages(channel, ada).length, sandbox.messages(channel).length]).toEqual([1, 0]);
  await expect(rest.delete(`${messages}/${reply.id}`)).rejects.toMatchObject({ code: 10008 });

  await interaction.deleteReply();
  expect(sandbox.messages(channel, ada)).toEqual([]);
});

test('a button opens a modal, whose answer updates the message', async () => {
  const { sandbox, ada, rest } = await openScene();
  const { client } = await connect(sandbox);
  const command = sandbox.command(ada, sandbox.dm(ada), 'ping');
  await nextInteraction(client);
  await answer(rest, command, 4, { content: 'Ask', components: BUTTONS });
  const message = await sandbox.replyTo(command);
  const stale = { ...message };

  const click = sandbox.click(ada, message, 'Go');
  const input = { type: 4, custom_id: 'value', style: 1, max_length: 3 };
  const button = await nextInteraction<ButtonInteraction>(client);
  await button.showModal({ custom_id: 'm', title: 'T', components: [{ type: 18, label: 'Guess', component: input }] });
  expect(() => sandbox.submitModal(click, '1234')).toThrow('1 to 3 characters');
  sandbox.submitModal(click, '42');
  const submit = await nextInteraction<ModalSubmitInteraction>(client);
  if (submit.isFromMessage())
    await submit.update({ content: submit.fields.getTextInputValue('value'), components: [] });

  expect(message.revisions.map(({ content }) => content)).toEqual(['Ask', '42']);
  expect(() => sandbox.click(ada, message, 'Go')).toThrow('No button');
  sandbox.click(ada, stale, 'Go');
  expect((await nextInteraction<ButtonInteraction>(client)).customId).toBe('go');
});

test('an answer is due in three seconds', async () => {
  const { sandbox, channel, ada, rest } = await openScene();
  const command = sandbox.command(ada, channel, 'ping');
  expect(await command.answered).toEqual({ kind: 'timed out' });
  await expect(answer(rest, command, 4, { content: 'Late' })).rejects.toMatchObject({ code: 10062 });
  expect(sandbox.violations).toMatchObject([{ kind: 'missed deadline' }]);
});

test('a token serves after one answer and until it expires', async () => {
  const { sandbox, channel, ada, rest } = await openScene();
  const command = sandbox.command(ada, channel, 'ping');
  const followUp = (): Promise<unknown> =>
    rest.post(`/webhooks/${sandbox.botId}/${command.token}`, { auth: false, body: { content: 'More' } });

  await expect(followUp()).rejects.toMatchObject({ code: 10015 });
  await answer(rest, command, 4, { content: 'One' });
  await expect(answer(rest, command, 4, { content: 'Two' })).rejects.toMatchObject({ code: 40060 });
  await expect(followUp()).resolves.toMatchObject({ interaction_metadata: { id: command.id } });
  sandbox.expireTokens();
  await expect(followUp()).rejects.toMatchObject({ code: 50027, status: 401 });
  expect(sandbox.violations).toMatchObject([{ kind: 'acknowledged twice' }]);
});

test('a command has no message to update, and cannot be deferred silently', async () => {
  const { sandbox, channel, ada, rest } = await openScene();
  const command = sandbox.command(ada, channel, 'ping');
  await expect(answer(rest, command, 7, { content: 'New' })).rejects.toMatchObject({ code: 50035 });
  await expect(answer(rest, command, 5, { flags: 4096 })).rejects.toMatchObject({ code: 50035 });
});
