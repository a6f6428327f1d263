// The languages that Discord's client comes in, and which translation it shows.

// prettier-ignore
export const LOCALES = [
  'bg', 'cs', 'da', 'de', 'el', 'en-GB', 'en-US', 'es-419', 'es-ES', 'fi', 'fr', 'hi', 'hr', 'hu', 'id', 'it',
  'ja', 'ko', 'lt', 'nl', 'no', 'pl', 'pt-BR', 'ro', 'ru', 'sv-SE', 'th', 'tr', 'uk', 'vi', 'zh-CN', 'zh-TW',
] as const;

export type Locale = (typeof LOCALES)[number];
export type Translations = Partial<Record<Locale, string>> | null;

export const DEFAULT_LOCALE: Locale = 'en-US';

const FALLBACKS: Partial<Record<Locale, Locale>> = { 'en-US': 'en-GB', 'en-GB': 'en-US', 'es-419': 'es-ES' };

/** The translation that a client in this locale shows. Undefined if it shows the default text. */
export const translationFor = (locale: Locale, translations: Translations | undefined): string | undefined =>
  translations?.[locale] ?? translations?.[FALLBACKS[locale] ?? locale];
