// Discord's limits on messages and modals. Unknown fields pass, as on Discord. The only components are buttons and
// text inputs.
import * as z from 'zod';
import type { Modal } from '../model.ts';
import { areUnique } from './route.ts';

const LINK_STYLE = 5;
const customId = z.string().min(1).max(100);
const text = (max: number): z.ZodType<string | null | undefined> => z.string().max(max).nullish();

const button = z
  .object({
    type: z.literal(2),
    style: z.int().min(1).max(LINK_STYLE),
    label: text(80),
    emoji: z.object({ name: z.emoji() }).nullish(),
    custom_id: customId.optional(),
    url: z.url({ protocol: /^(https?|discord)$/ }).optional(),
    disabled: z.boolean().optional(),
  })
  .refine(({ label, emoji }) => Boolean(label) || Boolean(emoji), 'a button needs a label or an emoji')
  .refine(
    ({ style, custom_id: id, url }) => (style === LINK_STYLE ? url && !id : id && !url),
    'a link needs a url, any other button a custom_id, and none has both',
  );

const rows = z
  .array(z.object({ type: z.literal(1), components: z.array(button).min(1).max(5) }))
  .max(5)
  .refine(
    (list) => areUnique(list.flatMap((row) => row.components.flatMap(({ custom_id: id }) => id ?? []))),
    'custom ids must be unique',
  );

const embed = z.looseObject({
  title: text(256),
  description: text(4096),
  footer: z.looseObject({ text: text(2048) }).nullish(),
  author: z.looseObject({ name: text(256) }).nullish(),
  fields: z
    .array(z.looseObject({ name: text(256), value: text(1024) }))
    .max(25)
    .nullish(),
});

const embedText = ({ title, description, footer, author, fields }: z.infer<typeof embed>): string =>
  [title, description, footer?.text, author?.name, ...(fields ?? []).flatMap(({ name, value }) => [name, value])].join(
    '',
  );

const ids = z.array(z.string()).max(100).nullish();
const allowedMentions = z
  .object({ parse: z.array(z.enum(['users', 'roles', 'everyone'])).nullish(), users: ids, roles: ids })
  .refine(
    (allowed) =>
      (['users', 'roles'] as const).every((kind) => !allowed.parse?.includes(kind) || !allowed[kind]?.length),
    'a kind cannot be both parsed and listed',
  );

export const messageSchema = z.object({
  content: text(2000),
  components: rows.nullish(),
  embeds: z
    .array(embed)
    .max(10)
    .refine((list) => list.map(embedText).join('').length <= 6000, 'embeds hold at most 6,000 characters')
    .nullish(),
  attachments: z
    .array(z.object({ id: z.coerce.string(), filename: z.string().optional(), description: text(1024) }))
    .max(10)
    .nullish(),
  allowed_mentions: allowedMentions.nullish(),
  flags: z.int().min(0).nullish(),
  nonce: z.union([z.string().max(25), z.int()]).nullish(),
  enforce_nonce: z.boolean().nullish(),
  message_reference: z.object({ message_id: z.string(), fail_if_not_exists: z.boolean().default(true) }).nullish(),
});

export type MessageRequest = z.infer<typeof messageSchema>;

const labelledInput = z
  .object({
    type: z.literal(18),
    label: z.string().min(1).max(45),
    description: z.string().max(100).optional(),
    component: z.object({
      type: z.literal(4),
      custom_id: customId,
      style: z.literal([1, 2]),
      label: z.null('an input inside a Label has no label of its own').optional(),
      placeholder: z.string().max(100).optional(),
      value: z.string().max(4000).optional(),
      required: z.boolean().default(true),
      min_length: z.int().min(0).max(4000).default(0),
      max_length: z.int().min(1).max(4000).default(4000),
    }),
  })
  .transform(({ label, description, component: input }) => ({
    customId: input.custom_id,
    label,
    description,
    placeholder: input.placeholder,
    value: input.value,
    required: input.required,
    minLength: input.min_length,
    maxLength: input.max_length,
  }));

export const modalSchema: z.ZodType<Modal> = z
  .object({ custom_id: customId, title: z.string().min(1).max(45), components: z.array(labelledInput).min(1).max(5) })
  .refine(({ components }) => areUnique(components.map((field) => field.customId)), 'custom ids must be unique')
  .transform(({ custom_id: id, title, components }) => ({ customId: id, title, fields: components }));
