import type { Reading } from './number.ts';
import { FILLER, oneOf, pointsElsewhere, withoutDecoration, withoutInvisibles } from './words.ts';

/** `higher` and `lower` say where the player's number lies, so "too high" means `lower`. */
export type YesNo = 'yes' | 'no' | 'higher' | 'lower';

/** Whether the question was "Is it N?" or "Is it less than N?". */
export type Asking = 'equal' | 'less';

const MEANINGS: { means: YesNo; isWord: (word: string) => boolean; emoji: RegExp }[] = [
  { means: 'yes', isWord: oneOf('y ya yah ye yea yeah yep yes yeh yup aye correct true sure'), emoji: /[👍✅✔☑👌]/u },
  { means: 'no', isWord: oneOf('n na nah naw nay no nop nope false wrong incorrect'), emoji: /[👎❌✖❎🚫⛔]/u },
  { means: 'higher', isWord: oneOf('higher bigger greater larger more above up'), emoji: /[⬆🔼👆☝]/u },
  { means: 'lower', isWord: oneOf('lower smaller less below down'), emoji: /[⬇🔽👇]/u },
];

const isFiller = oneOf(`${FILLER} bit far go little lot much slightly still than way`);

const meaningOf = (word: string): YesNo | undefined => MEANINGS.find(({ isWord }) => isWord(word))?.means;

function wordsOf(text: string): string[] {
  const plain = withoutDecoration(text)
    .replace(/['’]/g, '')
    .replace(/\bno way\b/g, 'noway') // an exclamation, not an answer
    .replace(/\btoo\s+(?:high|big|large)\b/g, 'lower')
    .replace(/\btoo\s+(?:low|small)\b/g, 'higher')
    .replace(/\b(?:it is not|its not|it isnt)\W*$/, 'no');
  return (plain.match(/[\p{L}\p{N}]+/gu) ?? []).filter((word) => !isFiller(word));
}

export function readYesNo(text: string, asking: Asking = 'equal'): Reading<YesNo> {
  if (pointsElsewhere(text)) return 'chat';
  const words = wordsOf(withoutInvisibles(text));
  const byEmoji = MEANINGS.filter(({ emoji }) => emoji.test(text)).map(({ means }) => means);
  const meanings = new Set(words.length > 0 ? words.map(meaningOf) : byEmoji);
  if (meanings.has(undefined)) return 'chat';
  // "No, higher" is one answer to either question. What goes with "lower" depends on which was asked.
  if (meanings.has('higher')) meanings.delete('no');
  if (meanings.has('lower')) meanings.delete(asking === 'less' ? 'yes' : 'no');
  const [only] = meanings;
  return meanings.size > 1 ? 'unclear' : (only ?? 'chat');
}
