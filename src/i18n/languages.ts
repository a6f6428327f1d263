// Each JSON file in `catalogues/` is a language, so adding one takes no other change.
import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import type english from './catalogues/en.json';
import type { Words } from './words.ts';

/** The name of a sentence in the catalogue. */
export type Key = keyof typeof english.sentences;

export interface Language {
  /** The name of the language's file, such as `pt-BR`. It is stored with games and servers. */
  code: string;
  /** The language's name, as its speakers write it. */
  name: string;
  /** Discord's locales whose players get this language. */
  locales: string[];
  /** What players type. */
  words: Words;
  /** What the bot says, as ICU messages. */
  sentences: Partial<Record<Key, string>>;
}

// The catalogues are not part of the build. `imports` in package.json leads to them from both src/ and dist/.
const require = createRequire(import.meta.url);

const read = (code: string): Language => ({ ...(require(`#catalogues/${code}.json`) as Language), code });

export const ENGLISH = read('en');

const codes = readdirSync(dirname(require.resolve('#catalogues/en.json'))).flatMap(
  (file) => /^(.+)\.json$/.exec(file)?.[1] ?? [],
);

export const LANGUAGES = [ENGLISH, ...codes.filter((code) => code !== ENGLISH.code).map(read)];

/** Finds a language by its code or by one of its Discord locales. Any other tag gives English. */
export const languageOf = (tag = ''): Language =>
  LANGUAGES.find(({ code, locales }) => code === tag || locales.includes(tag)) ?? ENGLISH;
