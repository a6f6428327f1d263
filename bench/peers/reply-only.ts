// The least that a bot can do about a click: no game and nothing saved, only a reply the size of Hunch's.
import { ButtonStyle, ComponentType, type InteractionReplyOptions } from 'discord.js';
import { connect } from './connect.ts';

const REPLY: InteractionReplyOptions = {
  content: '-# You said no.\n-# Guess 1 of 30\n**Is the number less than 500000000?**',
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

await connect('mindreader', async (interaction) => interaction.isRepliable() && interaction.reply(REPLY));
