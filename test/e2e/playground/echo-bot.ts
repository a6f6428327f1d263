// A bot that the page knows nothing of, using everything that the page can draw.
import { once } from 'node:events';
import { createCanvas } from '@napi-rs/canvas';
import {
  Client,
  MessageFlags,
  Partials,
  type Interaction,
  type RESTPutAPIApplicationCommandsJSONBody,
} from 'discord.js';
import { onTestFinished } from 'vitest';
import { startPlayground } from '../../../src/playground/index.ts';

const described = <Item extends { name: string }>(item: Item): Item & { description: string } => ({
  ...item,
  description: `About ${item.name}`,
});

const COMMANDS = [
  { name: 'ask' },
  { name: 'files' },
  { name: 'format' },
  {
    name: 'echo',
    options: [
      described({
        name: 'options',
        type: 1,
        options: [
          { name: 'text', type: 3 },
          { name: 'count', type: 4, min_value: 1, max_value: 9 },
          { name: 'colour', type: 3, choices: ['red', 'blue'].map((name) => ({ name, value: name })) },
          { name: 'loud', type: 5 },
          { name: 'who', type: 6 },
          { name: 'role', type: 8 },
        ].map(described),
      }),
    ],
  },
].map(described) as RESTPutAPIApplicationCommandsJSONBody;

const formatted = ({ user, channelId }: Interaction): string =>
  [
    '# Title',
    'Two  spaces, **bold *and* more**, `a*b*`, \\*plain\\*, snake_case_name',
    `<@${user.id}> in <#${channelId}> at <t:0:t>, <t:${Math.floor(Date.now() / 1000) + 7300}:R>`,
    '- one\n- two',
    '> quoted',
    '```\n# code\n```',
    '-# small',
  ].join('\n');

const buttonRow = (...buttons: object[]): { type: 1; components: never[] }[] => [
  { type: 1, components: buttons.map((button) => ({ type: 2, style: 1, ...button }) as never) },
];

async function respond(interaction: Interaction): Promise<unknown> {
  if (interaction.isButton()) {
    const component = { type: 4, custom_id: 'name', style: 1 };
    const components = [{ type: 18, label: 'Your name', component }];
    return interaction.showModal({ custom_id: 'modal', title: 'Introductions', components });
  }
  if (interaction.isModalSubmit() && interaction.isFromMessage()) {
    return interaction.update({ content: `Hello, ${interaction.fields.getTextInputValue('name')}`, components: [] });
  }
  if (!interaction.isChatInputCommand()) return undefined;

  switch (interaction.commandName) {
    case 'ask': {
      const components = buttonRow({ label: 'Tell', custom_id: 'a' }, { label: 'No', custom_id: 'b', disabled: true });
      return interaction.reply({ content: 'Who are you?', components });
    }
    case 'files': {
      await interaction.deferReply({ flags: MessageFlags.Ephemeral });
      const picture = { attachment: createCanvas(40, 20).toBuffer('image/png'), name: 'a.png', description: 'A chart' };
      return interaction.editReply({ files: [picture, { attachment: Buffer.from('{"a":1}'), name: 'data.json' }] });
    }
    case 'format':
      return interaction.reply(formatted(interaction));
    default: {
      const given = interaction.options.data[0]?.options ?? [];
      const values = given.map(({ name, value, user, role }) => [name, user?.globalName ?? role?.name ?? value]);
      return interaction.reply(JSON.stringify(Object.fromEntries(values)));
    }
  }
}

/** Returns the address of a playground with this bot in it. */
export async function startEchoBot(): Promise<string> {
  const playground = await startPlayground({ port: 0 });
  const client = new Client({
    intents: ['Guilds', 'GuildMessages', 'DirectMessages'],
    partials: [Partials.Channel],
    rest: { api: playground.apiUrl },
  });
  onTestFinished(() => client.destroy().then(playground.close));
  client.on('interactionCreate', respond);
  client.on('messageCreate', async (message) => {
    if (message.author.bot || !message.inGuild() || !message.mentions.has(message.client.user)) return;
    if (message.channel.isThread() || !message.channel.isTextBased() || message.channel.isVoiceBased()) return;
    const thread = await message.channel.threads.create({ name: 'side-thread' });
    await message.channel.send(`Over to <#${thread.id}>`);
  });
  await Promise.all([once(client, 'clientReady'), client.login(playground.token)]);
  await client.application?.commands.set(COMMANDS);
  return playground.url;
}
