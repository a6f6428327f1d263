// The languages that a player can switch to. They follow from the bot's commands, so a new one needs nothing here.
import type { Command, CommandOption, User } from '../sandbox/index.ts';
import { DEFAULT_LOCALE, LOCALES, translationFor, type Locale, type Translations } from '../sandbox/locales.ts';
import type { View } from './protocol.ts';
import type { Stage } from './stage.ts';

/**
 * Where to look for a language that the bot lacks. Italian comes first, because any machine has a font for its name.
 */
const UNTRANSLATED_CANDIDATES: Locale[] = ['it', ...LOCALES];

function translationsIn(item: Command | CommandOption): (Translations | undefined)[] {
  const choices = 'choices' in item ? (item.choices ?? []) : [];
  return [
    item.description_localizations,
    ...[item, ...choices].map((named) => named.name_localizations),
    ...(item.options ?? []).flatMap(translationsIn),
  ];
}

function ownName(locale: Locale): string {
  const name = new Intl.DisplayNames(locale, { type: 'language', languageDisplay: 'standard' }).of(locale) ?? locale;
  return name.charAt(0).toLocaleUpperCase(locale) + name.slice(1);
}

/** English, the bot's translations, and one language that it lacks, to show what such a player gets. */
export function languagesFor({ sandbox, guild }: Stage, player: User): View['languages'] {
  const tables = sandbox.commands(guild).flatMap(translationsIn);
  const isTranslated = (locale: Locale): boolean =>
    locale.startsWith('en-') || tables.some((table) => translationFor(locale, table) !== undefined);
  const registered = LOCALES.filter((locale) => tables.some((table) => table?.[locale] !== undefined));
  const lacking = UNTRANSLATED_CANDIDATES.find((locale) => !isTranslated(locale)) ?? DEFAULT_LOCALE;
  // The player's own stays on the list while the bot is starting and has no commands yet.
  return [...new Set([DEFAULT_LOCALE, ...registered, lacking, player.locale])].map((locale) => ({
    locale,
    name: ownName(locale),
    isTranslated: isTranslated(locale),
  }));
}
