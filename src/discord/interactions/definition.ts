// Builds the parts of a slash command. Descriptions and choices are translated, and names are the same for everyone.
import {
  SlashCommandBooleanOption,
  SlashCommandBuilder,
  SlashCommandIntegerOption,
  SlashCommandRoleOption,
} from 'discord.js';
import { SlashCommandStringOption, SlashCommandSubcommandBuilder } from 'discord.js';
import type { LocalizationMap, SharedNameAndDescription } from 'discord.js';
import { ENGLISH, LANGUAGES } from '../../i18n/languages.ts';
import { textOf } from '../../view/localize.ts';
import type { Text } from '../../view/text.ts';

/** A description can be a function of the language, for when its wording depends on how long it comes out. */
type Description = Text | ((language: string) => Text);

const wordsOf = (text: Description, language: string): string =>
  textOf(typeof text === 'function' ? text(language) : text, language);

const translationsOf = (text: Description): LocalizationMap =>
  Object.fromEntries(
    LANGUAGES.filter((language) => language !== ENGLISH).flatMap(({ code, locales }) =>
      locales.map((locale) => [locale, wordsOf(text, code)]),
    ),
  );

/** Gives a command, a subcommand or an option its name, and its description in every language. */
export const described = <Part extends SharedNameAndDescription>(part: Part, name: string, about: Description): Part =>
  part.setName(name).setDescription(wordsOf(about, ENGLISH.code)).setDescriptionLocalizations(translationsOf(about));

export const slashCommand = (name: string, about: Text): SlashCommandBuilder =>
  described(new SlashCommandBuilder(), name, about);

export const subcommand = (name: string, about: Text): SlashCommandSubcommandBuilder =>
  described(new SlashCommandSubcommandBuilder(), name, about);

export const integerOption = (name: string, about: Text, min: number, max: number): SlashCommandIntegerOption =>
  described(new SlashCommandIntegerOption(), name, about).setMinValue(min).setMaxValue(max);

export const textOption = (name: string, about: Text, maxLength: number): SlashCommandStringOption =>
  described(new SlashCommandStringOption(), name, about).setMinLength(1).setMaxLength(maxLength);

export const switchOption = (name: string, about: Text): SlashCommandBooleanOption =>
  described(new SlashCommandBooleanOption(), name, about);

export const roleOption = (name: string, about: Text): SlashCommandRoleOption =>
  described(new SlashCommandRoleOption(), name, about);

/** Each choice is a value and its translated name. In English the name is the value, as the docs and the cards spell it. */
export const choiceOption = (name: string, about: Description, choices: [string, Text][]): SlashCommandStringOption =>
  described(new SlashCommandStringOption(), name, about).addChoices(
    choices.map(([value, called]) => ({ value, name: value, name_localizations: translationsOf(called) })),
  );
