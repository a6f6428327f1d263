// Fills in the options of channel and role menus as Discord's client does, and finds what a chosen value stands for.
import type { Channel, Choice, Menu, MenuOption } from '../sandbox/index.ts';
import { isOfType } from '../sandbox/payloads.ts';
import { channelsBeside, rolesIn } from './places.ts';
import type { MenuView } from './protocol.ts';
import type { Stage } from './stage.ts';

type AnyMenu = Omit<Menu, 'row'>;

/** Makes the view of a menu in one channel. */
export type ViewMenu = (menu: AnyMenu) => MenuView;

/** The channels or roles that a menu lists. A role menu has the bot's own role too, but not @everyone. */
function listedIn(stage: Stage, channel: Channel, { lists, channelTypes }: AnyMenu): Exclude<Choice, string>[] {
  if (lists === 'channels') return channelsBeside(stage, channel).filter((each) => isOfType(each, channelTypes));
  const { sandbox, guild } = stage;
  return channel.guildId === guild.id ? [sandbox.botRole(guild), ...rolesIn(stage, channel)] : [];
}

function optionFor(listed: Exclude<Choice, string>, { defaultIds = [] }: AnyMenu): MenuOption {
  const option = { value: listed.id, isDefault: defaultIds.includes(listed.id) };
  if (!('kind' in listed)) return { ...option, label: `@${listed.name}` };
  if (listed.kind === 'category') return { ...option, label: listed.name, emoji: '📁' };
  return { ...option, label: `#${listed.name}` };
}

export function menuView(stage: Stage, channel: Channel, menu: AnyMenu): MenuView {
  const { customId, placeholder, minValues, maxValues, disabled } = menu;
  const options = menu.lists ? listedIn(stage, channel, menu).map((each) => optionFor(each, menu)) : menu.options;
  return { customId, placeholder, options, minValues, maxValues, disabled };
}

/** What a value from the page stands for: a channel, a role, or in a String Select the value itself. */
export function choiceFor(stage: Stage, channel: Channel, menu: Menu, value: string): Choice {
  const choice = menu.lists
    ? listedIn(stage, channel, menu).find(({ id }) => id === value)
    : menu.options.find((option) => option.value === value)?.value;
  if (choice === undefined) throw new Error('That option is gone.');
  return choice;
}
