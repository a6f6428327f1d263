// Who stands where in a memory party, for everyone and for one player.
import * as z from 'zod';
import { joined, t, type Line, type Phrase, type Span } from '../../view/text.ts';
import { spoken } from '../answers.ts';
import { mark } from './flash.ts';

const PLACES_SHOWN = 10;
/** As many as fit a message. There is room for fewer once each place has to say how many more it has. */
const NAMES_SHOWN = { ofEveryone: 50, ofMore: 40 };

/** A player's answer in the round that was closed last. */
const judged = z.object({ answer: z.int(), correct: z.int() });

export const partyPlayer = z.object({
  score: z.int(),
  answer: z.int().optional(),
  last: judged.optional(),
  /** An answer of theirs has counted, in any round. */
  hasAnswered: z.boolean().optional(),
  /** They answered just after that round had closed. */
  wasLate: z.boolean().optional(),
});
export type Players = Record<string, z.infer<typeof partyPlayer>>;

export const ownResult = z.object({ place: z.int(), tied: z.int(), players: z.int(), last: judged.optional() });
type OwnResult = z.infer<typeof ownResult>;

export function resultOf(players: Players, { score, last }: Players[string]): OwnResult {
  const scores = Object.values(players).map((player) => player.score);
  const place = 1 + scores.filter((other) => other > score).length;
  return { place, tied: scores.filter((other) => other === score).length - 1, players: scores.length, last };
}

const verdictOn = ({ answer, correct }: z.infer<typeof judged>): Line =>
  answer === correct
    ? t('memoryParty.wasRight', { answer })
    : t('memoryParty.wasWrong', { answer: spoken(answer), correct });

export const ownLines = (score: number, { place, tied, players, last }: OwnResult): Line[] => [
  ...(last ? [verdictOn(last)] : []),
  t('memoryParty.place', { place, players, score, tied }),
];

export function standings(players: Players, title: Phrase): Line[] {
  const everyone = Object.entries(players);
  if (everyone.length === 0) return [];
  const scores = [...new Set(everyone.map(([, { score }]) => score))].sort((a, b) => b - a).slice(0, PLACES_SHOWN);
  const most =
    everyone.length <= NAMES_SHOWN.ofEveryone ? everyone.length : Math.floor(NAMES_SHOWN.ofMore / scores.length);
  const places = scores.map((score): Span[] => {
    const tied = everyone.filter(([, player]) => player.score === score);
    const shown = tied
      .slice(0, most)
      .map(([named, { last }]) => [{ named }, last ? mark(last.answer === last.correct) : '']);
    const [listed, more] = [joined(shown, ', '), tied.length - most];
    const names = more > 0 ? t('memoryParty.andMore', { names: listed, more }) : listed;
    const row = tied.length > 1 ? t('memoryParty.tiedRow', { names, score }) : t('memoryParty.row', { names, score });
    return [{ bold: `#${resultOf(players, { score }).place}` }, ' ', row];
  });
  return [{ bold: title }, ...places];
}
