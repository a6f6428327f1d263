// How a card shows the numbers that are still possible: as a bar, in words, and as buttons to tap.
import type { Button } from '../../view/card.ts';
import { joined, t, type Line } from '../../view/text.ts';
import { moveButton } from '../game.ts';
import { countOf, shortRangeText, sizeOf, type Range } from '../range.ts';

/** As many emoji as fit one line of a card on a phone. */
const BAR_CELLS = 10;
const MAX_NUMBER_BUTTONS = 9;
const NUMBER_BUTTONS_PER_ROW = 3;

/**
 * A bar that stands for `whole`, and a line that counts what is left. `possible` is in ascending order. In a game with
 * a lie, `truthful` is the part of it that fits every answer, and the rest has another colour.
 */
export function possibleLines(whole: Range, possible: Range[], truthful = possible): Line[] {
  const cellOf = (number: number): number => ((number - whole.min) * BAR_CELLS) / sizeOf(whole);
  const touches = (runs: Range[], cell: number): boolean =>
    runs.some((run) => sizeOf(run) > 0 && cellOf(run.min) < cell + 1 && cell < cellOf(run.max + 1));
  const bar = Array.from({ length: BAR_CELLS }, (_, cell) => {
    if (touches(truthful, cell)) return '🟦';
    return touches(possible, cell) ? '🟪' : '⬛';
  });
  const numbers = joined(possible.map(shortRangeText), ', ');
  return [bar.join(''), t('range.left', { count: countOf(possible), numbers })];
}

/** The number at this index among all of `possible`. */
function numberAt([run, ...rest]: Range[], index: number): number {
  if (!run) throw new RangeError('There are not that many possible numbers');
  return index < sizeOf(run) ? run.min + index : numberAt(rest, index - sizeOf(run));
}

/**
 * Buttons for up to nine of the `possible` numbers: the middle of each ninth. The fifth is then the middle of them all,
 * so a player can halve by tapping alone.
 */
export function numberButtons(possible: Range[]): Button[] {
  const count = countOf(possible);
  const length = Math.min(count, MAX_NUMBER_BUTTONS);
  return Array.from({ length }, (_, place) => {
    const number = String(numberAt(possible, Math.ceil(((place + 0.5) * count) / length) - 1));
    return { ...moveButton(number, number), startsRow: place % NUMBER_BUTTONS_PER_ROW === 0 };
  });
}
