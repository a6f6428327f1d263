import type { Reading } from './number.ts';
import { FILLER, pointsElsewhere, withoutDecoration, withoutInvisibles, wordSet } from './words.ts';

/** `higher` and `lower` say where the player's number lies, so "too high" means `lower`. */
export type YesNo = 'yes' | 'no' | 'higher' | 'lower';

const MEANINGS: { means: YesNo; words: Set<string>; emoji: RegExp }[] = [
  { means: 'yes', words: wordSet('y ya yah ye yea yeah yep yes yeh yup aye correct true sure'), emoji: /[👍✅✔☑👌]/u },
  { means: 'no', words: wordSet('n na nah naw nay no nop nope false wrong incorrect'), emoji: /[👎❌✖❎🚫⛔]/u },
  { means: 'higher', words: wordSet('higher bigger greater larger more above up'), emoji: /[⬆🔼👆☝]/u },
  { means: 'lower', words: wordSet('lower smaller less below down'), emoji: /[⬇🔽👇]/u },
];

function meaningOf(word: string): YesNo | undefined {
  const unstretched = word.replace(/(.)\1+/g, '$1'); // yesss, nooo
  return MEANINGS.find(({ words }) => words.has(word) || words.has(unstretched))?.means;
}

function wordsOf(text: string): string[] {
  const plain = withoutDecoration(text)
    .replace(/['’]/g, '')
    .replace(/\btoo\s+(?:high|big|large)\b/g, 'lower')
    .replace(/\btoo\s+(?:low|small)\b/g, 'higher')
    .replace(/\b(?:it is not|its not|it isnt)\W*$/, 'no');
  return (plain.match(/[\p{L}\p{N}]+/gu) ?? []).filter((word) => !FILLER.has(word));
}

export function readYesNo(text: string): Reading<YesNo> {
  if (pointsElsewhere(text)) return 'chat';
  const words = wordsOf(withoutInvisibles(text));
  const byEmoji = MEANINGS.filter(({ emoji }) => emoji.test(text)).map(({ means }) => means);
  const meanings = new Set(words.length > 0 ? words.map(meaningOf) : byEmoji);
  if (meanings.has(undefined)) return 'chat';
  // "No, higher" is one answer.
  if (meanings.has('higher') || meanings.has('lower')) meanings.delete('no');
  const [only] = meanings;
  return meanings.size > 1 ? 'unclear' : (only ?? 'chat');
}
