// The least that a bot can do about a click: no game and nothing saved, only an update the size of Hunch's.
import { ButtonStyle, ComponentType, type BaseMessageOptions } from 'discord.js';
import { connect } from './connect.ts';

const REPLY: BaseMessageOptions = {
  content: '-# You said: not 500000000\n-# Guess 1 of 30\n**Is the number less than 500000000?**',
  components: [
    {
      type: ComponentType.ActionRow,
      components: [
        { type: ComponentType.Button, style: ButtonStyle.Success, custom_id: 'yes', label: 'Yes' },
        { type: ComponentType.Button, style: ButtonStyle.Danger, custom_id: 'no', label: 'No' },
      ],
    },
  ],
};

await connect('mindreader', async (interaction) =>
  interaction.isButton() ? interaction.update(REPLY) : interaction.isRepliable() && interaction.reply(REPLY),
);
