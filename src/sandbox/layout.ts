// The components of a message, in the shape in which a bot sends them, and what a reader finds in a tree of them.
// A layout is the tree of a message that has the Components V2 flag.

export const COMPONENT_TYPES = {
  row: 1,
  button: 2,
  menu: 3,
  roleMenu: 6,
  channelMenu: 8,
  section: 9,
  text: 10,
  thumbnail: 11,
  gallery: 12,
  file: 13,
  separator: 14,
  container: 17,
} as const;

type Types = typeof COMPONENT_TYPES;

interface OfType<Name extends keyof Types> {
  type: Types[Name];
  /** Unique in the message. Discord numbers the components that come without one, or with 0. */
  id?: number | null;
}

export interface ButtonComponent extends OfType<'button'> {
  style: number;
  label?: string | null;
  emoji?: { name: string } | null;
  custom_id?: string;
  url?: string;
  disabled?: boolean;
}

interface MenuFields {
  custom_id: string;
  placeholder?: string | null;
  min_values: number;
  max_values: number;
  disabled?: boolean;
}

interface StringMenu extends OfType<'menu'>, MenuFields {
  options: {
    label: string;
    value: string;
    description?: string | null;
    emoji?: { name: string } | null;
    default?: boolean;
  }[];
}

/** A Role Select or a Channel Select, whose options Discord fills in. */
interface FilledMenu extends OfType<'roleMenu' | 'channelMenu'>, MenuFields {
  default_values?: { id: string; type: 'role' | 'channel' }[] | null;
  channel_types?: number[] | null;
}

export type MenuComponent = StringMenu | FilledMenu;

/** An image with its alt text. The `url` is a link, or `attachment://` and the name of an upload. */
export interface MediaItem {
  media: { url: string };
  description?: string | null;
  spoiler?: boolean;
}

type TextDisplay = OfType<'text'> & { content: string };
type Thumbnail = OfType<'thumbnail'> & MediaItem;

type ContainerChild =
  | TextDisplay
  | (OfType<'row'> & { components: (ButtonComponent | MenuComponent)[] })
  | (OfType<'section'> & { components: TextDisplay[]; accessory: ButtonComponent | Thumbnail })
  | (OfType<'gallery'> & { items: MediaItem[] })
  | (OfType<'file'> & { file: { url: string }; spoiler?: boolean })
  | (OfType<'separator'> & { divider: boolean; spacing: 1 | 2 });

export type TopLevelComponent =
  | ContainerChild
  | (OfType<'container'> & { components: ContainerChild[]; accent_color?: number | null; spoiler?: boolean });

export type Component = TopLevelComponent | ButtonComponent | MenuComponent | Thumbnail;

export const childrenOf = (component: Component): Component[] => [
  ...('components' in component ? component.components : []),
  ...('accessory' in component ? [component.accessory] : []),
];

/** These components and all that are inside them, in reading order. */
export const flatten = (components: Component[]): Component[] =>
  components.flatMap((component) => [component, ...flatten(childrenOf(component))]);

export const textsIn = (components: Component[]): string[] =>
  flatten(components).flatMap((component) => (component.type === COMPONENT_TYPES.text ? component.content : []));

export const isButton = (component: Component): component is ButtonComponent =>
  component.type === COMPONENT_TYPES.button;

export const isMenu = (component: Component): component is MenuComponent => 'max_values' in component;

/** Every image and file that the components point to. */
export const mediaIn = (components: Component[]): MediaItem[] =>
  flatten(components).flatMap((component) => {
    if (component.type === COMPONENT_TYPES.gallery) return component.items;
    if (component.type === COMPONENT_TYPES.file) return { media: component.file };
    return component.type === COMPONENT_TYPES.thumbnail ? component : [];
  });

/** The name of the upload that a URL points to, or undefined for a link. */
export const uploadNameIn = (url: string): string | undefined => /^attachment:\/\/(.+)$/.exec(url)?.[1];

/** A copy of the layout in which every component has an `id`. */
export function numbered(layout: TopLevelComponent[]): TopLevelComponent[] {
  const copy = structuredClone(layout);
  const components = flatten(copy);
  const taken = new Set(components.map(({ id }) => id));
  let next = 1;
  for (const component of components.filter(({ id }) => !id)) {
    while (taken.has(next)) next++;
    component.id = next++;
  }
  return copy;
}
