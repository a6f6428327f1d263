import { IGNORED, type Move, type Refusal } from '../game.ts';
import { readNumber } from './number.ts';
import { readYesNo, type YesNo } from './yes-no.ts';

/** Talk in the channel is let be. Anything else that cannot be read gets a hint and costs nothing. */
export const unread = (reading: 'unclear' | 'chat', move: Move, hint: string): Refusal =>
  reading === 'chat' && move.via === 'chat' ? IGNORED : { refused: `🤔 ${hint}` };

export function numberIn(move: Move): number | Refusal {
  const reading = readNumber(move.text);
  if (typeof reading === 'number') return reading;
  return unread(reading, move, 'I need one whole number, in digits. That did not count.');
}

export function yesNoIn(move: Move): YesNo | Refusal {
  const reading = readYesNo(move.text);
  if (reading !== 'unclear' && reading !== 'chat') return reading;
  return unread(reading, move, 'I need one answer: yes, no, higher or lower. That did not count.');
}
