// Who stands where in a memory party, for everyone and for one player.
import { z } from 'zod';
import { counted, type Line, type Span } from '../../card.ts';
import { spoken } from '../typed/answers.ts';
import { mark } from './flash.ts';

const PLACES_SHOWN = 10;
/** As many as fit a message. */
const NAMES_SHOWN = 50;

/** A player's answer in the round that was closed last. */
const judged = z.object({ answer: z.int(), correct: z.int() });

export const partyPlayer = z.object({
  score: z.int(),
  answer: z.int().optional(),
  last: judged.optional(),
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

function verdictOn({ answer, correct }: z.infer<typeof judged>): string {
  const words = answer === correct ? 'was right' : `was wrong: it was ${correct}`;
  return `${mark(answer === correct)} Your last answer, ${spoken(answer)}, ${words}.`;
}

export const ownLines = (score: number, { place, tied, players, last }: OwnResult): Line[] => [
  ...(last ? [verdictOn(last)] : []),
  [
    'Your place is ',
    { bold: `#${place}` },
    ` of ${players}, with ${counted(score, 'point')}${tied > 0 ? `, tied with ${counted(tied, 'other')}` : ''}.`,
  ],
];

export function standings(players: Players, title: string): Line[] {
  const everyone = Object.entries(players);
  if (everyone.length === 0) return [];
  const scores = [...new Set(everyone.map(([, { score }]) => score))].sort((a, b) => b - a).slice(0, PLACES_SHOWN);
  const most = everyone.length <= NAMES_SHOWN ? NAMES_SHOWN : Math.floor(NAMES_SHOWN / scores.length);
  const places = scores.map((score): Span[] => {
    const tied = everyone.filter(([, player]) => player.score === score);
    const names = tied
      .slice(0, most)
      .flatMap(([named, { last }], place): Span[] => [
        place > 0 ? ', ' : ' ',
        { named },
        last ? mark(last.answer === last.correct) : '',
      ]);
    const more = tied.length > most ? ` and ${tied.length - most} more` : '';
    return [
      { bold: `#${resultOf(players, { score }).place}` },
      ...names,
      `${more}: ${counted(score, 'point')}${tied.length > 1 ? ' each (tied)' : ''}`,
    ];
  });
  return [{ bold: title }, ...places];
}
