// The lines of the psychic's last card. They come from the game's record, so the card can be made again later.
import { answerHistoryLines } from '../../../games/mindreader/rules.ts';
import { t, type Line, type Phrase } from '../../../view/text.ts';
import { shareOf } from './prior.ts';
import type { PsychicRecord } from './record.ts';

/** A favourite is picked this many times as often as the average number. A rare one is picked that much less. */
const NOTABLE = 1.4;

function answerText({ guess: number, answer }: PsychicRecord['said'][number]): Phrase {
  if (answer === 'no') return t('mindreader.said.not', { number });
  return answer === 'lower' ? t('mindreader.said.under', { number }) : t('mindreader.said.over', { number });
}

export const historyLines = ({ said }: PsychicRecord): Line[] => answerHistoryLines(said.map(answerText));

/** `outcome` is the player's. */
export const endingLines = (record: PsychicRecord, outcome: 'won' | 'lost'): Line[] => [
  ...historyLines(record),
  ...(outcome === 'won'
    ? [t('mindreader.lose')]
    : [t('mindreader.win'), t('mindreader.guesses', { guesses: record.said.length + 1 })]),
];

/** Says how common the player's number is, if that is known. */
export function popularityLines({ max, number }: PsychicRecord, counts?: number[]): Line[] {
  if (number === undefined) return [];
  const share = shareOf({ max, counts }, number);
  const kind = share * max >= NOTABLE ? 'favourite' : share * max <= 1 / NOTABLE ? 'rare' : 'ordinary';
  return [t('psychic.common', { number, kind, people: Number(Math.round(1 / share).toPrecision(2)) })];
}
