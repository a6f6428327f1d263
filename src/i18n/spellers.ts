import { LANGUAGES, type Language } from './languages.ts';

type Speller = (value: number) => string;

async function load({ words }: Language): Promise<Speller[]> {
  const modules = (words.spelledBy ?? []).map((name) => import(`n2words/${name}`) as Promise<{ toCardinal: Speller }>);
  return (await Promise.all(modules)).map(({ toCardinal }) => toCardinal);
}

// Loaded at the start, since a game cannot wait for an import.
const SPELLERS = new Map(await Promise.all(LANGUAGES.map(async (one) => [one.code, await load(one)] as const)));

/** The ways in which n2words writes a number in this language. */
export const spellingsOf = (value: number, { code }: Language): string[] =>
  (SPELLERS.get(code) ?? []).map((spell) => spell(value));
