// Checks a choice in a select menu as Discord's client does, and makes the data of the interaction that it starts.
import { menuType } from './controls.ts';
import type { Channel, Choice, Menu, Message, User } from './model.ts';
import { isOfType, pickedChannelPayload, rolePayload } from './payloads.ts';
import { may } from './permissions.ts';
import { guildOf, type State } from './state.ts';

/** The first menu that has an option for each of these labels. */
export function menuWith({ menus }: Message, labels: string[]): Menu {
  const labelsOf = ({ options }: Menu): string[] => options.map(({ label }) => label);
  const menu = menus.find((candidate) => labels.every((label) => labelsOf(candidate).includes(label)));
  if (!menu) throw new Error(`No menu has "${labels.join('" and "')}" among [${menus.flatMap(labelsOf).join(', ')}].`);
  return menu;
}

export function menuNamed({ menus }: Message, placeholder: string): Menu {
  const menu = menus.find((candidate) => candidate.placeholder === placeholder);
  if (!menu) throw new Error(`No menu "${placeholder}" among [${menus.map((each) => each.placeholder).join(', ')}].`);
  return menu;
}

/** The value that a choice sends, and for a channel or a role its entry in `resolved`. */
function readChoice(
  state: State,
  user: User,
  channel: Channel,
  menu: Menu,
  choice: Choice,
): [string, object | undefined] {
  const name = typeof choice === 'string' ? choice : choice.name;
  const guild = guildOf(state, channel);
  if (typeof choice === 'string') {
    const option = menu.options.find(({ label }) => label === choice);
    if (option) return [option.value, undefined];
  } else if (menu.lists === 'roles') {
    const role = guild?.roles.get(choice.id);
    if (role) return [role.id, rolePayload(role)];
  } else if (menu.lists === 'channels' && guild?.channelIds.has(choice.id)) {
    const picked = state.channels.get(choice.id);
    if (picked && isOfType(picked, menu.channelTypes) && may(state, user, picked, 'ViewChannel')) {
      return [picked.id, pickedChannelPayload(state, guild, picked, user)];
    }
  }
  throw new Error(`The menu does not offer ${name} to ${user.name}.`);
}

export function selectionData(state: State, user: User, channel: Channel, menu: Menu, choices: Choice[]): object {
  const { customId, lists, minValues, maxValues, disabled } = menu;
  if (disabled) throw new Error('The menu is disabled.');
  const chosen = new Map(choices.map((choice) => readChoice(state, user, channel, menu, choice)));
  const values = [...chosen.keys()];
  if (values.length < minValues || values.length > maxValues) {
    throw new Error(`The menu takes ${minValues} to ${maxValues} options, not ${values.length}.`);
  }
  // Discord leaves `resolved` out when nothing is chosen.
  const resolved = lists && values.length > 0 ? { [lists]: Object.fromEntries(chosen) } : undefined;
  return { component_type: menuType(menu), custom_id: customId, values, resolved };
}
