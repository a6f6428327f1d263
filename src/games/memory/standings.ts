// Who stands where in a memory party, for everyone and for one player.
import * as z from 'zod';
import { allOf, DIVIDER, joined, t, type Line, type Span } from '../../view/text.ts';
import { guessText } from '../answers.ts';

const PLACES_SHOWN = 10;
const WINNERS_SHOWN = 3;
/** How many names fit a message. There is room for fewer once each place has to say how many names it leaves out. */
const NAMES_SHOWN = { ifAllFit: 50, ifCutShort: 40 };

/** A player's answer in the round that was closed last. */
const judgedAnswer = z.object({ answer: z.int(), correct: z.int() });

export const partyPlayer = z.object({
  score: z.int(),
  /** The player's answer in the open round. */
  answer: z.int().optional(),
  last: judgedAnswer.optional(),
  /** An answer of this player's has counted, in any round. */
  hasAnswered: z.boolean().optional(),
  /** The player answered just after the last round had closed, so the next one waits for them. */
  wasLate: z.boolean().optional(),
});
export type Players = Record<string, z.infer<typeof partyPlayer>>;

/** What My result shows a player: their place, how many others share it, and how many are playing. */
export const ownResult = z.object({ place: z.int(), tied: z.int(), players: z.int(), last: judgedAnswer.optional() });
type OwnResult = z.infer<typeof ownResult>;

export function resultOf(players: Players, { score, last }: Players[string]): OwnResult {
  const scores = Object.values(players).map((player) => player.score);
  const place = 1 + scores.filter((other) => other > score).length;
  return { place, tied: scores.filter((other) => other === score).length - 1, players: scores.length, last };
}

const verdictOn = ({ answer, correct }: z.infer<typeof judgedAnswer>): Line =>
  answer === correct
    ? t('memoryParty.wasRight', { answer })
    : t('memoryParty.wasWrong', { answer: guessText(answer), correct });

export const ownLines = (score: number, { place, tied, players, last }: OwnResult): Line[] => [
  ...(last ? [verdictOn(last)] : []),
  t('memoryParty.place', { place, players, score, tied }),
];

/** Names the winner, or those who share the win. More than a few are only counted, since the table lists them. */
export function winnerLines(winners: string[]): Line[] {
  const [player, ...others] = winners.map((named) => ({ named }));
  if (!player) return [];
  if (others.length === 0) return [{ heading: t('party.wins', { player }) }];
  if (winners.length > WINNERS_SHOWN) return [{ heading: t('party.manyWin', { count: winners.length }) }];
  return [{ heading: t('party.shareWin', { players: allOf([player, ...others]) }) }];
}

/** The table of the best scores. Players with the same score share a line. Between rounds, "+1" marks a new point. */
export function standings(players: Players, isFinal = false): Line[] {
  const everyone = Object.entries(players);
  if (everyone.length === 0) return [];
  const scores = [...new Set(everyone.map(([, { score }]) => score))].sort((a, b) => b - a).slice(0, PLACES_SHOWN);
  const namesPerPlace =
    everyone.length <= NAMES_SHOWN.ifAllFit ? everyone.length : Math.floor(NAMES_SHOWN.ifCutShort / scores.length);
  const places = scores.map((score): Span[] => {
    const tied = everyone.filter(([, player]) => player.score === score);
    const shown = tied
      .slice(0, namesPerPlace)
      .map(([named, { last }]) => [{ named }, !isFinal && last && last.answer === last.correct ? '\u00a0(+1)' : '']);
    const [listed, more] = [joined(shown, ', '), tied.length - namesPerPlace];
    const names = more > 0 ? t('memoryParty.andMore', { names: listed, more }) : listed;
    const row = tied.length > 1 ? t('memoryParty.tiedRow', { names, score }) : t('memoryParty.row', { names, score });
    return [{ bold: `#${resultOf(players, { score }).place}` }, ' ', row];
  });
  return [DIVIDER, { bold: isFinal ? t('memoryParty.finalStandings') : t('memoryParty.standings') }, ...places];
}
