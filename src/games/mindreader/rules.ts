// The options, lines and buttons that all modes of /mindreader share.
import * as z from 'zod';
import type { Asking } from '../../i18n/typed/yes-no.ts';
import type { Button } from '../../view/card.ts';
import { anyOf, joined, lastMoves, t, type Line, type Phrase } from '../../view/text.ts';
import { IDLE_MS } from '../endings.ts';
import { moveButton, type GameContext, type Ongoing } from '../game.ts';
import { rangeText, RANGE_LIMIT, sizeOf, type Range } from '../range.ts';

export const MINDREADER_LOOK = { emoji: '🔮', colour: 'violet' } as const;

export const pickLine = (max: number): Line => t('mindreader.pick', { max });
export const askIsLess = (than: number): Phrase => t('mindreader.isLess', { than });
export const YES_OR_NO = t('mindreader.modal.label');

/** Says which numbers were still possible when a game ended early, unless that is every number up to `max`. */
export const stillPossibleLines = (open: Range[], max: number): Line[] =>
  open.some((part) => sizeOf(part) === max) ? [] : [t('mindreader.soFar', { numbers: anyOf(open.map(rangeText)) })];

export const maxOption = z.int().min(2).max(RANGE_LIMIT).default(100);

export const MAX_ATTEMPTS = 30;

export const mindreaderOptions = z.object({ max: maxOption, attempts: z.int().min(1).max(MAX_ATTEMPTS).default(5) });

export const YES = moveButton(t('button.yes'), 'yes', 'good');
export const LOWER = moveButton(t('button.lower'), 'lower');
export const HIGHER = moveButton(t('button.higher'), 'higher');

/** For `autoplay`: the true answer to a question about `number`, from a player who picked a third of `max`. */
export function truthfulAnswer(max: number, asking: Asking, number: number): string {
  const picked = Math.ceil(max / 3);
  return (asking === 'less' ? picked < number : picked === number) ? 'yes' : 'no';
}

/** Lists the player's latest answers, since an answer by button leaves no other trace on screen. */
export const answerHistoryLines = (answers: Phrase[]): Line[] =>
  answers.length > 0 ? [{ small: t('mindreader.said', { answers: joined(lastMoves(answers)) }) }] : [];

/** The step that shows a question with Yes and No buttons, and waits for the answer. */
export function askYesNo<State>(
  state: State,
  lines: Line[],
  prompt: Line[],
  context: GameContext,
  extraButtons: Button[] = [],
): Ongoing<State> {
  const buttons = [YES, moveButton(t('button.no'), 'no', 'bad'), ...extraButtons];
  return { state, wakeAt: context.now + IDLE_MS, cards: [{ lines, prompt, buttons }] };
}
