import { ButtonStyle, ComponentType, MessageFlags } from 'discord.js';
import type { APIComponentInContainer, APIMessageTopLevelComponent } from 'discord.js';

interface Payload {
  flags: MessageFlags.IsComponentsV2;
  components: APIMessageTopLevelComponent[];
}

const rowOf = (labels: string[]): APIComponentInContainer => ({
  type: ComponentType.ActionRow,
  components: labels.map((label) => ({
    type: ComponentType.Button,
    style: ButtonStyle.Secondary,
    custom_id: label,
    label,
  })),
});

/** A message in the shape of Hunch's cards, so that a peer's requests are as large as Hunch's. */
export const card = (content: string, ...rows: string[][]): Payload => ({
  flags: MessageFlags.IsComponentsV2,
  components: [
    {
      type: ComponentType.Container,
      accent_color: 0xa277ff,
      components: [{ type: ComponentType.TextDisplay, content }, ...rows.map(rowOf)],
    },
  ],
});
