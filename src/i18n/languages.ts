// Each JSON file in `catalogues/` is a language, so adding one takes no other change.
import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import type english from './catalogues/en.json';
import type { Words } from './words.ts';

/** The name of a sentence in the catalogue. */
export type Key = keyof typeof english.sentences;

export interface Language {
  /** The name of its file, such as `pt-BR`. It is stored with games and servers. */
  code: string;
  /** As its speakers write it. */
  name: string;
  /** Discord's locales whose players get it. */
  locales: string[];
  /** What players type. */
  words: Words;
  /** What the bot says, as ICU messages. */
  sentences: Partial<Record<Key, string>>;
}

const read = (code: string): Language => ({
  ...(createRequire(import.meta.url)(`./catalogues/${code}.json`) as Language),
  code,
});

export const ENGLISH = read('en');

const codes = readdirSync(new URL('catalogues', import.meta.url)).flatMap(
  (file) => /^(.+)\.json$/.exec(file)?.[1] ?? [],
);

export const LANGUAGES = [ENGLISH, ...codes.filter((code) => code !== ENGLISH.code).map(read)];

/** By its code or by one of its locales. Any other is English. */
export const languageOf = (tag = ''): Language =>
  LANGUAGES.find(({ code, locales }) => code === tag || locales.includes(tag)) ?? ENGLISH;
