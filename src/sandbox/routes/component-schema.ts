// Discord's limits on the components of a message: which may sit where, and how many. Of the select menus, the
// String Select, the Role Select and the Channel Select are supported.
import * as z from 'zod';
import { COMPONENT_TYPES, flatten, uploadNameIn, type TopLevelComponent } from '../layout.ts';
import { areUnique } from './route.ts';

const LINK_STYLE = 5;
const MAX_COMPONENTS = 40;
const MAX_OPTIONS = 25;
const CHANNEL_TYPES = [0, 1, 2, 3, 4, 5, 10, 11, 12, 13, 14, 15, 16];

export const customId = z.string().min(1).max(100);
const id = z.int32().min(0).nullish();
const emoji = z.object({ name: z.emoji() }).nullish();
const spoiler = z.boolean().optional();

const button = z
  .object({
    type: z.literal(COMPONENT_TYPES.button),
    id,
    style: z.int().min(1).max(LINK_STYLE),
    label: z.string().max(80).nullish(),
    emoji,
    custom_id: customId.optional(),
    url: z
      .url({ protocol: /^(https?|discord)$/ })
      .max(512)
      .optional(),
    disabled: z.boolean().optional(),
  })
  .refine((each) => Boolean(each.label) || Boolean(each.emoji), 'a button needs a label or an emoji')
  .refine(
    ({ style, custom_id: action, url }) => (style === LINK_STYLE ? url && !action : action && !url),
    'a link needs a url, any other button a custom_id, and none has both',
  );

const menuOption = z.object({
  label: z.string().min(1).max(100),
  value: z.string().min(1).max(100),
  description: z.string().max(100).nullish(),
  emoji,
  default: z.boolean().optional(),
});

const anyMenu = z
  .object({
    id,
    custom_id: customId,
    placeholder: z.string().max(150).nullish(),
    min_values: z.int().min(0).max(MAX_OPTIONS).default(1),
    max_values: z.int().min(1).max(MAX_OPTIONS).default(1),
    disabled: z.boolean().optional(),
  })
  .refine(({ min_values: min, max_values: max }) => min <= max, 'min_values cannot exceed max_values');

const stringMenu = anyMenu
  .safeExtend({ type: z.literal(COMPONENT_TYPES.menu), options: z.array(menuOption).min(1).max(MAX_OPTIONS) })
  .refine(({ options }) => areUnique(options.map(({ value }) => value)), 'option values must be unique')
  .refine(({ options, max_values: max }) => max <= options.length, 'max_values cannot exceed the number of options')
  .refine(
    ({ options, max_values: max }) => options.filter((option) => option.default).length <= max,
    'the default options cannot outnumber max_values',
  );

/** Discord does not say that a default has to exist, so the id of a deleted channel or role passes. */
const defaultValues = <Type extends string>(type: Type): z.ZodType<{ id: string; type: Type }[] | null | undefined> =>
  z
    .array(z.object({ id: z.string().regex(/^\d+$/), type: z.literal(type) }))
    .refine((values) => areUnique(values.map((value) => value.id)), 'default values must be unique')
    .nullish();

/** Discord's documentation makes no exception for an empty list, so that needs a `min_values` of 0. */
function hasFittingDefaults(menu: {
  default_values?: unknown[] | null;
  min_values: number;
  max_values: number;
}): boolean {
  const count = menu.default_values?.length;
  return count === undefined || (count >= menu.min_values && count <= menu.max_values);
}

const UNFITTING_DEFAULTS = 'the number of default values must be from min_values to max_values';

const roleMenu = anyMenu
  .safeExtend({ type: z.literal(COMPONENT_TYPES.roleMenu), default_values: defaultValues('role') })
  .refine(hasFittingDefaults, UNFITTING_DEFAULTS);

const channelMenu = anyMenu
  .safeExtend({
    type: z.literal(COMPONENT_TYPES.channelMenu),
    default_values: defaultValues('channel'),
    channel_types: z.array(z.literal(CHANNEL_TYPES)).refine(areUnique, 'channel types must be unique').nullish(),
  })
  .refine(hasFittingDefaults, UNFITTING_DEFAULTS);

const rowChildren = z
  .array(z.discriminatedUnion('type', [button, stringMenu, roleMenu, channelMenu]))
  .min(1)
  .max(5)
  .refine(
    (children) => children.length === 1 || children.every(({ type }) => type === COMPONENT_TYPES.button),
    'a select menu must be alone in its row',
  );

const isUpload = (url: string): boolean => uploadNameIn(url) !== undefined;
const mediaUrl = z.string().max(2048);
const mediaItem = z.object({
  media: z.object({
    url: mediaUrl.refine((url) => isUpload(url) || /^https?:\/\/./.test(url), 'must be a link or attachment://'),
  }),
  description: z.string().max(1024).nullish(),
  spoiler,
});

const textDisplay = z.object({ type: z.literal(COMPONENT_TYPES.text), id, content: z.string().min(1) });
const thumbnail = mediaItem.extend({ type: z.literal(COMPONENT_TYPES.thumbnail), id });

const containerChild = z.discriminatedUnion('type', [
  textDisplay,
  z.object({ type: z.literal(COMPONENT_TYPES.row), id, components: rowChildren }),
  z.object({
    type: z.literal(COMPONENT_TYPES.section),
    id,
    components: z.array(textDisplay).min(1).max(3),
    accessory: z.discriminatedUnion('type', [button, thumbnail]),
  }),
  z.object({ type: z.literal(COMPONENT_TYPES.gallery), id, items: z.array(mediaItem).min(1).max(10) }),
  z.object({
    type: z.literal(COMPONENT_TYPES.file),
    id,
    file: z.object({ url: mediaUrl.refine(isUpload, 'must be attachment://') }),
    spoiler,
  }),
  z.object({
    type: z.literal(COMPONENT_TYPES.separator),
    id,
    divider: z.boolean().default(true),
    spacing: z.literal([1, 2]).default(1),
  }),
]);

const container = z.object({
  type: z.literal(COMPONENT_TYPES.container),
  id,
  components: z.array(containerChild).min(1),
  accent_color: z.int().min(0).max(0xffffff).nullish(),
  spoiler,
});

/** The reasons why a tree of well-formed components is not allowed as a whole. */
function problemsWith(components: TopLevelComponent[]): string[] {
  const all = flatten(components);
  const customIds = all.flatMap((each) => ('custom_id' in each ? (each.custom_id ?? []) : []));
  return [
    all.length > MAX_COMPONENTS && `a message holds at most ${MAX_COMPONENTS} components, not ${all.length}`,
    !areUnique(customIds) && 'custom ids must be unique',
    !areUnique(all.map((each) => each.id).filter(Boolean)) && 'ids must be unique',
  ].filter((problem) => problem !== false);
}

export const componentsSchema: z.ZodType<TopLevelComponent[]> = z
  .array(z.discriminatedUnion('type', [containerChild, container]))
  .superRefine((components, context) => {
    for (const problem of problemsWith(components)) context.addIssue(problem);
  });
