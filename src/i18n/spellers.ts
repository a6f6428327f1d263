// Spells numbers in words, in each language, so that typed number words can be recognised.
import { LANGUAGES, type Language } from './languages.ts';

type Speller = (value: number) => string;

async function load({ words }: Language): Promise<Speller[]> {
  const modules = (words.spelledBy ?? []).map((name) => import(`n2words/${name}`) as Promise<{ toCardinal: Speller }>);
  return (await Promise.all(modules)).map(({ toCardinal }) => toCardinal);
}

// The modules are loaded at the start, since games are synchronous and cannot wait for an import.
const SPELLERS = new Map(await Promise.all(LANGUAGES.map(async (one) => [one.code, await load(one)] as const)));

/** The ways in which n2words writes a number in this language. */
export const spellingsOf = (value: number, { code }: Language): string[] =>
  (SPELLERS.get(code) ?? []).map((spell) => spell(value));
