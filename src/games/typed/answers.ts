import { say, type Phrase, type Text } from '../../card.ts';
import { IGNORED, type Move, type Refusal, type World } from '../game.ts';
import type { Range } from '../range.ts';
import { readNumber } from './number.ts';
import { readYesNo, type Asking, type YesNo } from './yes-no.ts';

/** Talk in the channel is let be. Anything else that cannot be read gets a hint and costs nothing. */
export const unread = (reading: 'unclear' | 'chat', move: Move, hint: Phrase): Refusal =>
  reading === 'chat' && move.via === 'chat' ? IGNORED : { refused: hint };

/** `range` holds the answers that would make sense. */
export function numberIn(move: Move, { language, isCrowd }: World, range?: Range): number | Refusal {
  const reading = readNumber(move.text, { language, isCrowd, range });
  if (typeof reading === 'number') return reading;
  return unread(reading, move, say('hint.number'));
}

export function yesNoIn(move: Move, asking: Asking, world: World): YesNo | Refusal {
  const reading = readYesNo(move.text, asking, world);
  if (reading !== 'unclear' && reading !== 'chat') return reading;
  return unread(reading, move, say('hint.yesNo'));
}

/** For repeating an answer. One that was too long to hold is not the number that it was read as. */
export const spoken = (guess: number): Text =>
  Math.abs(guess) < Number.MAX_SAFE_INTEGER ? `${guess}` : say('common.enormous');
