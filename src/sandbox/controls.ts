// A message's controls are its buttons and select menus. This file reads them from a tree of components into the flat
// lists that a test looks through, and puts those lists back into rows.
import { childrenOf, COMPONENT_TYPES, flatten, isButton, isMenu } from './layout.ts';
import type { ButtonComponent, Component, MenuComponent } from './layout.ts';
import type { Body, Button, Menu } from './model.ts';

export type Controls = Pick<Body, 'buttons' | 'menus'>;

export const readButton = (button: ButtonComponent): Omit<Button, 'row'> => ({
  label: button.label ?? '',
  emoji: button.emoji?.name,
  style: button.style,
  customId: button.custom_id,
  url: button.url,
  disabled: button.disabled ?? false,
});

function readOptions(menu: MenuComponent): Pick<Menu, 'options' | 'lists' | 'channelTypes' | 'defaultIds'> {
  if (menu.type !== COMPONENT_TYPES.menu) {
    return {
      options: [],
      lists: menu.type === COMPONENT_TYPES.roleMenu ? 'roles' : 'channels',
      channelTypes: menu.channel_types ?? undefined,
      defaultIds: menu.default_values?.map(({ id }) => id) ?? [],
    };
  }
  const options = menu.options.map((option) => ({
    label: option.label,
    value: option.value,
    description: option.description ?? undefined,
    emoji: option.emoji?.name,
    isDefault: option.default ?? false,
  }));
  return { options };
}

export const readMenu = (menu: MenuComponent): Omit<Menu, 'row'> => ({
  customId: menu.custom_id,
  placeholder: menu.placeholder ?? undefined,
  ...readOptions(menu),
  minValues: menu.min_values,
  maxValues: menu.max_values,
  disabled: menu.disabled ?? false,
});

export function menuType({ lists }: Menu): number {
  if (!lists) return COMPONENT_TYPES.menu;
  return lists === 'roles' ? COMPONENT_TYPES.roleMenu : COMPONENT_TYPES.channelMenu;
}

export function controlsIn(components: Component[]): Controls {
  const rows = flatten(components)
    .map(childrenOf)
    .filter((children) => children.some((child) => isButton(child) || isMenu(child)));
  return {
    buttons: rows.flatMap((children, row) => children.filter(isButton).map((each) => ({ ...readButton(each), row }))),
    menus: rows.flatMap((children, row) => children.filter(isMenu).map((each) => ({ ...readMenu(each), row }))),
  };
}

/** The rows from top to bottom, each of which is either some buttons or one menu. */
export function rowsOf({ buttons, menus }: Controls): (Button[] | Menu)[] {
  const { size: length } = new Set([...buttons, ...menus].map(({ row }) => row));
  return Array.from(
    { length },
    (_, index) => menus.find(({ row }) => row === index) ?? buttons.filter(({ row }) => row === index),
  );
}
