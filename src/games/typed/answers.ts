import { IGNORED, type Move, type Refusal } from '../game.ts';
import { readNumber } from './number.ts';
import { readYesNo, type Asking, type YesNo } from './yes-no.ts';

/** Talk in the channel is let be. Anything else that cannot be read gets a hint and costs nothing. */
export const unread = (reading: 'unclear' | 'chat', move: Move, hint: string): Refusal =>
  reading === 'chat' && move.via === 'chat' ? IGNORED : { refused: `🤔 ${hint}` };

export function numberIn(move: Move): number | Refusal {
  const reading = readNumber(move.text);
  if (typeof reading === 'number') return reading;
  return unread(reading, move, 'I need one whole number, in digits. That did not count.');
}

export function yesNoIn(move: Move, asking: Asking): YesNo | Refusal {
  const reading = readYesNo(move.text, asking);
  if (reading !== 'unclear' && reading !== 'chat') return reading;
  return unread(reading, move, 'I need one answer: yes, no, higher or lower. That did not count.');
}

/** For repeating an answer. One that was too long to hold is not the number that it was read as. */
export const spoken = (guess: number): string =>
  Math.abs(guess) < Number.MAX_SAFE_INTEGER ? `${guess}` : 'an enormous number';
