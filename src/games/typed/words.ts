const INVISIBLE = /[\p{Cf}\p{Variation_Selector}]/gu;
const CUSTOM_EMOJI = /<a?:\w+:\d+>/g;
const EMOJI = /[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}]/gu;
const EMOTICON = /(?<!\S)(?:[:;=]'?-?[()dpo3/]+|<3+)(?!\S)/gi;
const MARKDOWN = /[*_~|`\\]|^\s*-?#+/g;

export const withoutInvisibles = (text: string): string => text.replace(INVISIBLE, '');

/** Decoration becomes a space, never nothing: `5*10` must not turn into 510. */
export const withoutDecoration = (text: string): string =>
  text
    .normalize('NFKC')
    .replace(CUSTOM_EMOJI, ' ')
    .replace(EMOJI, ' ')
    .replace(EMOTICON, ' ')
    .replace(MARKDOWN, ' ')
    .toLowerCase();

/** A link or a mention of someone else makes a message conversation, whatever else is in it. */
export const pointsElsewhere = (text: string): boolean => /https?:\/\/|<(?:@[!&]?|#|t:)\d/i.test(text);

/** A test for the listed words, which also knows them stretched (`yesss`) and with an apostrophe. */
export function oneOf(words: string): (word: string) => boolean {
  const stem = (word: string): string => word.replace(/['’]/g, '').replace(/(.)\1+/g, '$1');
  const stems = new Set(words.trim().split(/\s+/).map(stem));
  return (word) => stems.has(stem(word));
}

/** Words that may stand around any answer without changing it. */
export const FILLER = `
  a actually ah definitely er erm guess haha hahaha hehe hm i is it its lmao lol maybe my number oh ok okay oops or
  perhaps please pls probably so sorry that thats the then think uh um wait well xd
`;
