// Discord's rules for the commands that an application registers.
import * as z from 'zod';
import { isSubcommand, OPTION_TYPES } from '../command-input.ts';
import { LOCALES, type Translations } from '../locales.ts';
import type { CommandOption, Described, Named } from '../model.ts';
import { ENTRY_POINT } from '../state.ts';
import { areUnique } from './route.ts';

const name = z
  .string()
  .regex(/^[-_'\p{L}\p{N}\p{sc=Deva}\p{sc=Thai}]{1,32}$/u)
  .refine((text) => text === text.toLowerCase(), 'must be lower case');
const text = z.string().min(1).max(100);
const translated = (field: z.ZodString): z.ZodType<Translations | undefined> =>
  z.partialRecord(z.enum(LOCALES), field).nullish();
const described = {
  name,
  name_localizations: translated(name),
  description: text,
  description_localizations: translated(text),
};

const haveUniqueNames = (items: { name: string }[]): boolean => areUnique(items.map((item) => item.name));

/** A translated name may repeat its own default, but no other option's default or name in that locale. */
const haveUniqueNamesEverywhere = (items: Named[]): boolean =>
  LOCALES.every((locale) =>
    areUnique(items.flatMap((item) => [...new Set([item.name, item.name_localizations?.[locale] ?? item.name])])),
  );

const CHANNEL_TYPES = [0, 1, 2, 3, 4, 5, 10, 11, 12, 13, 14, 15, 16];
const channelTypes = z.array(z.literal(CHANNEL_TYPES)).refine(areUnique, 'values must be unique');

const choice = z.object({
  name: text,
  name_localizations: translated(text),
  value: z.union([z.string().max(100), z.number()]),
});

export const suggestionsSchema = z.object({ choices: z.array(choice).max(25) });

const choicesFitType = ({ type, choices = [] }: CommandOption): boolean =>
  choices.every(({ value }) => typeof value === (type === OPTION_TYPES.string ? 'string' : 'number'));

const requiredComeFirst = (list: CommandOption[]): boolean =>
  list.every(({ required }, index) => !required || index === 0 || list[index - 1]?.required);

const option: z.ZodType<CommandOption> = z
  .object({
    type: z.literal(Object.values(OPTION_TYPES)),
    ...described,
    required: z.boolean().optional(),
    autocomplete: z.boolean().optional(),
    choices: z.array(choice).max(25).optional(),
    min_value: z.number().min(Number.MIN_SAFE_INTEGER).optional(),
    max_value: z.number().max(Number.MAX_SAFE_INTEGER).optional(),
    min_length: z.int().min(0).max(6000).optional(),
    max_length: z.int().min(1).max(6000).optional(),
    channel_types: channelTypes.nullish(),
    options: z.lazy(() => options).optional(),
  })
  .refine(({ autocomplete, choices }) => !autocomplete || !choices?.length, 'autocomplete cannot go with choices')
  .refine(choicesFitType, "choices must have the option's type")
  .refine(({ min_value: min = -Infinity, max_value: max = Infinity }) => min <= max, 'min_value is above max_value');

const options = z
  .array(option)
  .max(25)
  .refine(haveUniqueNamesEverywhere, 'option names must be unique in every locale')
  .refine(requiredComeFirst, 'required options must come first')
  .refine((list) => list.every(isSubcommand) || !list.some(isSubcommand), 'subcommands cannot stand beside options');

const longest = (original: string, translations: Translations | undefined): number =>
  Math.max(...[original, ...Object.values(translations ?? {})].map(({ length }) => length));

/** The characters that count towards a command's limit. Of each field, only the longest translation counts. */
function textLength(item: Described & Pick<CommandOption, 'choices' | 'options'>): number {
  const own = (item.choices ?? []).reduce(
    (sum, entry) => sum + longest(entry.name, entry.name_localizations) + String(entry.value).length,
    longest(item.name, item.name_localizations) + longest(item.description, item.description_localizations),
  );
  return (item.options ?? []).reduce((sum, inner) => sum + textLength(inner), own);
}

const someOf = (values: number[]): z.ZodType<number[]> =>
  z.array(z.literal(values)).min(1).refine(areUnique, 'values must be unique');

const command = z
  .object({
    type: z.literal([1, ENTRY_POINT]).default(1),
    handler: z.literal([1, 2]).optional(),
    ...described,
    options: options.optional(),
    contexts: someOf([0, 1, 2]).nullish(),
    integration_types: someOf([0, 1]).nullish(),
    default_member_permissions: z.string().regex(/^\d+$/).nullish(),
  })
  .refine((item) => textLength(item) <= 8000, 'a command holds at most 8,000 characters');

export const commandsSchema = z.array(command).max(100).refine(haveUniqueNames, 'command names must be unique');
