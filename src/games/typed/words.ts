const INVISIBLE = /[\p{Cf}\p{Variation_Selector}]/gu;
const CUSTOM_EMOJI = /<a?:\w+:\d+>/g;
const EMOJI = /[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}]/gu;
const MARKDOWN = /[*_~|`\\]|^\s*-?#+/g;

export const withoutInvisibles = (text: string): string => text.replace(INVISIBLE, '');

/** Decoration becomes a space, never nothing: `5*10` must not turn into 510. */
export const withoutDecoration = (text: string): string =>
  text.normalize('NFKC').replace(CUSTOM_EMOJI, ' ').replace(EMOJI, ' ').replace(MARKDOWN, ' ').toLowerCase();

/** A link or a mention of someone else makes a message conversation, whatever else is in it. */
export const pointsElsewhere = (text: string): boolean => /https?:\/\/|<(?:@[!&]?|#|t:)\d/i.test(text);

export const wordSet = (words: string): Set<string> => new Set(words.trim().split(/\s+/));

/** Words that may stand around an answer without changing it. Apostrophes are dropped before the look-up. */
export const FILLER = wordSet(`
  a about actually ah alright and answer be bet could definitely er erm final go gonna guess guessing haha hm hmm hmmm
  how i id ill im is it its let lets lol maybe me might must my number oh ok okay or perhaps pick please pls probably
  say so sorry that thats the then think try uh um umm was well what will with xd
`);
