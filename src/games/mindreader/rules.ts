import * as z from 'zod';
import type { Asking } from '../../i18n/typed/yes-no.ts';
import type { Button } from '../../view/card.ts';
import { anyOf, joined, lastMoves, t, type Line, type Phrase } from '../../view/text.ts';
import { IDLE_MS } from '../endings.ts';
import { moveButton, type GameContext, type Ongoing } from '../game.ts';
import { inWords, LARGEST, sizeOf, type Range } from '../range.ts';

export const pickLine = (max: number): Line => t('mindreader.pick', { max });
export const askIsLess = (than: number): Phrase => t('mindreader.isLess', { than });
export const YES_OR_NO = t('mindreader.modal.label');

/** What was still possible when a game was given up. There is nothing to say if that is every number up to `max`. */
export const soFarLines = (open: Range[], max: number): Line[] =>
  open.some((part) => sizeOf(part) === max) ? [] : [t('mindreader.soFar', { numbers: anyOf(open.map(inWords)) })];

export const maxOption = z.int().min(2).max(LARGEST).default(100);

/** The truth from a player who picked a third of `max`, for `autoplay`. */
export function truthAbout(max: number, asking: Asking, number: number): string {
  const picked = Math.ceil(max / 3);
  return (asking === 'less' ? picked < number : picked === number) ? 'yes' : 'no';
}

/** What the player has said so far. An answer by button leaves no other trace on screen. */
export const saidLines = (answers: Phrase[]): Line[] =>
  answers.length > 0 ? [{ small: t('mindreader.said', { answers: joined(lastMoves(answers)) }) }] : [];

export function askYesNo<State>(
  state: State,
  lines: Line[],
  prompt: Line[],
  context: GameContext,
  more: Button[] = [],
): Ongoing<State> {
  const buttons = [moveButton(t('button.yes'), 'yes', 'good'), moveButton(t('button.no'), 'no', 'bad'), ...more];
  return { state, wakeAt: context.now + IDLE_MS, cards: [{ lines, prompt, buttons }] };
}
