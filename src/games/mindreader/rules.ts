import * as z from 'zod';
import { anyOf, joined, lastMoves, say, type Button, type Line, type Phrase } from '../../view/card.ts';
import { IDLE_MS } from '../endings.ts';
import { sayButton, type Ongoing, type World } from '../game.ts';
import { inWords, LARGEST, sizeOf, type Range } from '../range.ts';
import type { Asking } from '../../i18n/typed/yes-no.ts';

export const pickLine = (max: number): Line => say('mindreader.pick', { max });
export const askIsLess = (than: number): Phrase => say('mindreader.isLess', { than });
export const YES_OR_NO = say('mindreader.box.label');

/** What was still possible when a game was given up. There is nothing to say if that is every number up to `max`. */
export const soFarLines = (open: Range[], max: number): Line[] =>
  open.some((part) => sizeOf(part) === max) ? [] : [say('mindreader.soFar', { numbers: anyOf(open.map(inWords)) })];

export const maxOption = z.int().min(2).max(LARGEST).default(100);

/** The truth from a player who picked a third of `max`, for `autoplay`. */
export function truthAbout(max: number, asking: Asking, number: number): string {
  const picked = Math.ceil(max / 3);
  return (asking === 'less' ? picked < number : picked === number) ? 'yes' : 'no';
}

/** What the player has said so far. An answer by button leaves no other trace on screen. */
export const saidLines = (answers: Phrase[]): Line[] =>
  answers.length > 0 ? [{ small: say('mindreader.said', { answers: joined(lastMoves(answers)) }) }] : [];

export function askYesNo<State>(
  state: State,
  lines: Line[],
  prompt: Line[],
  world: World,
  more: Button[] = [],
): Ongoing<State> {
  const buttons = [sayButton(say('button.yes'), 'yes', 'good'), sayButton(say('button.no'), 'no', 'bad'), ...more];
  return { state, wakeAt: world.now + IDLE_MS, cards: [{ lines, prompt, buttons }] };
}
