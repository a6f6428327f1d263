// The least that a bot can do about a click: no game and nothing saved, only an update the size of Hunch's.
import { ButtonStyle, ComponentType, MessageFlags } from 'discord.js';
import type { APIComponentInContainer, APIMessageTopLevelComponent } from 'discord.js';
import { connect } from './connect.ts';

const TEXT =
  '### 🔮 Mind reader · player\n-# You said: not 500000000\n-# Guess 1 of 30\n**Is the number less than 500000000?**';

const rowOf = (...labels: string[]): APIComponentInContainer => ({
  type: ComponentType.ActionRow,
  components: labels.map((label) => ({
    type: ComponentType.Button,
    style: ButtonStyle.Secondary,
    custom_id: label,
    label,
  })),
});

const CARD: APIMessageTopLevelComponent = {
  type: ComponentType.Container,
  accent_color: 0xa277ff,
  components: [{ type: ComponentType.TextDisplay, content: TEXT }, rowOf('Yes', 'No'), rowOf('Rules', 'Stop')],
};
const REPLY = { flags: MessageFlags.IsComponentsV2, components: [CARD] } as const;

await connect('mindreader', async (interaction) =>
  interaction.isButton() ? interaction.update(REPLY) : interaction.isRepliable() && interaction.reply(REPLY),
);
