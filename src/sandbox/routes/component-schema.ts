// Discord's limits on the components of a message: which may sit where, and how many. Select menus are not supported.
import * as z from 'zod';
import { COMPONENT_TYPES, flatten, isButton, textsIn, uploadNameIn, type TopLevelComponent } from '../layout.ts';
import { areUnique } from './route.ts';

const LINK_STYLE = 5;
const MAX_COMPONENTS = 40;
const MAX_CHARACTERS = 4000;

export const customId = z.string().min(1).max(100);
const id = z.int32().min(0).nullish();
const spoiler = z.boolean().optional();

const button = z
  .object({
    type: z.literal(COMPONENT_TYPES.button),
    id,
    style: z.int().min(1).max(LINK_STYLE),
    label: z.string().max(80).nullish(),
    emoji: z.object({ name: z.emoji() }).nullish(),
    custom_id: customId.optional(),
    url: z
      .url({ protocol: /^(https?|discord)$/ })
      .max(512)
      .optional(),
    disabled: z.boolean().optional(),
  })
  .refine(({ label, emoji }) => Boolean(label) || Boolean(emoji), 'a button needs a label or an emoji')
  .refine(
    ({ style, custom_id: action, url }) => (style === LINK_STYLE ? url && !action : action && !url),
    'a link needs a url, any other button a custom_id, and none has both',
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
  z.object({ type: z.literal(COMPONENT_TYPES.row), id, components: z.array(button).min(1).max(5) }),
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
  const buttons = all.filter(isButton);
  // Discord does not document the total for text. Counting labels too is the harsher of the readings that are reported.
  const characters = [...textsIn(components), ...buttons.map(({ label }) => label)].join('').length;
  return [
    all.length > MAX_COMPONENTS && `a message holds at most ${MAX_COMPONENTS} components, not ${all.length}`,
    characters > MAX_CHARACTERS && `components hold at most ${MAX_CHARACTERS} characters, not ${characters}`,
    !areUnique(buttons.flatMap((each) => each.custom_id ?? [])) && 'custom ids must be unique',
    !areUnique(all.map((each) => each.id).filter(Boolean)) && 'ids must be unique',
  ].filter((problem) => problem !== false);
}

export const componentsSchema: z.ZodType<TopLevelComponent[]> = z
  .array(z.discriminatedUnion('type', [containerChild, container]))
  .superRefine((components, context) => {
    for (const problem of problemsWith(components)) context.addIssue(problem);
  });
