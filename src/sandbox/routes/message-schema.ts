// Discord's limits on messages and modals. Unknown fields pass, as on Discord. A modal holds only text inputs.
import * as z from 'zod';
import { COMPONENT_TYPES } from '../layout.ts';
import { FLAGS } from '../messages.ts';
import type { Modal } from '../model.ts';
import { componentsSchema, customId } from './component-schema.ts';
import { areUnique } from './route.ts';

const MAX_CLASSIC_ROWS = 5;
const text = (max: number): z.ZodType<string | null | undefined> => z.string().max(max).nullish();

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

const messageFields = z.object({
  content: text(2000),
  components: componentsSchema.nullish(),
  embeds: z
    .array(embed)
    .max(10)
    .refine((list) => list.map(embedText).join('').length <= 6000, 'embeds hold at most 6,000 characters')
    .nullish(),
  attachments: z
    .array(z.object({ id: z.coerce.string(), filename: z.string().optional(), description: text(1024) }))
    .max(10)
    .nullish(),
  sticker_ids: z.array(z.string()).nullish(),
  poll: z.looseObject({}).nullish(),
  allowed_mentions: allowedMentions.nullish(),
  flags: z.int().min(0).nullish(),
  nonce: z.union([z.string().max(25), z.int()]).nullish(),
  enforce_nonce: z.boolean().nullish(),
  message_reference: z.object({ message_id: z.string(), fail_if_not_exists: z.boolean().default(true) }).nullish(),
});

export type MessageRequest = z.infer<typeof messageFields>;

export const hasLayoutFlag = ({ flags }: MessageRequest): boolean => Boolean((flags ?? 0) & FLAGS.componentsV2);

const hasClassicFields = ({ content, embeds, sticker_ids: stickers, poll }: MessageRequest): boolean =>
  [content, embeds?.length, stickers?.length, poll].some(Boolean);

const hasClassicComponents = ({ components }: MessageRequest): boolean =>
  !components ||
  (components.length <= MAX_CLASSIC_ROWS && components.every(({ type }) => type === COMPONENT_TYPES.row));

export const messageSchema = messageFields
  .refine(
    (request) => !hasLayoutFlag(request) || !hasClassicFields(request),
    'content, embeds, stickers and polls cannot be sent with the Components V2 flag',
  )
  .refine(
    (request) => hasLayoutFlag(request) || hasClassicComponents(request),
    `without the Components V2 flag, the components are at most ${MAX_CLASSIC_ROWS} action rows`,
  );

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
