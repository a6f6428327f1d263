// A game knows nothing of earlier ones, so what its card says of them is added from the store.
import { scoreLines } from '../features/duel/pairs.ts';
import { tallyLines } from '../features/event/tally.ts';
import type { Step } from '../games/game.ts';
import type { Store } from '../store/store.ts';
import type { Card } from '../view/card.ts';
import type { Line } from '../view/text.ts';
import { bestLines } from './best.ts';
import type { Names } from './names.ts';
import type { Session } from './session.ts';

interface Sources {
  store: Store;
  names: Names;
}

function withTally(card: Card, tally: Line[]): Card {
  const smallPrint = card.lines.findIndex((line) => typeof line === 'object' && 'small' in line);
  return { ...card, lines: card.lines.toSpliced(smallPrint < 0 ? Infinity : smallPrint, 0, ...tally) };
}

/** Nothing if there is nothing to add. `session` is the game before the step. */
export async function withPast(
  { store, names }: Sources,
  session: Session,
  step: Step<unknown>,
): Promise<Step<unknown> | undefined> {
  const [first, ...others] = step.cards;
  if (first && step.talliedWins !== undefined) {
    const tally = { wins: step.talliedWins, newest: step.round?.winner, isFinal: 'over' in step };
    const lines = await store.read((db) => tallyLines(db, names, session, tally));
    return { ...step, cards: [withTally(first, lines), ...others] };
  }
  if (!('over' in step)) return undefined;
  const lines = await (session.game.audience === 'pair' ? scoreLines : bestLines)(store, session, step);
  return { ...step, cards: step.cards.map((card) => ({ ...card, lines: [...card.lines, ...lines] })) };
}
