// Turns a card's menu into a row with one of Discord's select menus.
import { ChannelType, ComponentType, SelectMenuDefaultValueType } from 'discord.js';
import type { APIActionRowComponent, APISelectMenuComponent } from 'discord.js';
import type { Menu } from '../../view/card.ts';
import { encodeButtonId } from './button-id.ts';

const { GuildText, GuildAnnouncement, GuildVoice, GuildStageVoice, GuildForum, GuildMedia, GuildCategory } =
  ChannelType;

/** The channels that a menu can offer. A command's option for the same setting offers the same. */
export const CHANNEL_TYPES = {
  textChannels: [GuildText, GuildAnnouncement],
  channelsAndCategories: [
    GuildText,
    GuildAnnouncement,
    GuildVoice,
    GuildStageVoice,
    GuildForum,
    GuildMedia,
    GuildCategory,
  ],
} as const;

function selectMenuOf(menu: Menu<never>): APISelectMenuComponent {
  const common = { custom_id: encodeButtonId(menu.action), placeholder: menu.label };
  if ('options' in menu) {
    const options = menu.options.map(({ label, value, icon, isChosen }) => ({
      label,
      value,
      emoji: icon === undefined ? undefined : { name: icon },
      default: isChosen,
    }));
    return { ...common, type: ComponentType.StringSelect, options };
  }
  const limited = { ...common, min_values: 0, max_values: menu.max };
  if (menu.of === 'roles') {
    const chosen = menu.chosen.map((id) => ({ id, type: SelectMenuDefaultValueType.Role as const }));
    return { ...limited, type: ComponentType.RoleSelect, default_values: chosen };
  }
  const chosen = menu.chosen.map((id) => ({ id, type: SelectMenuDefaultValueType.Channel as const }));
  return {
    ...limited,
    type: ComponentType.ChannelSelect,
    channel_types: [...CHANNEL_TYPES[menu.of]],
    default_values: chosen,
  };
}

export const renderMenu = (menu: Menu<never>): APIActionRowComponent<APISelectMenuComponent> => ({
  type: ComponentType.ActionRow,
  components: [selectMenuOf(menu)],
});
