import { z } from 'zod';
import { lastMoves, type Button, type Line } from '../../card.ts';
import { IDLE_MS } from '../endings.ts';
import { sayButton, type Ongoing, type World } from '../game.ts';
import { LARGEST } from '../range.ts';
import type { Asking } from '../typed/yes-no.ts';

/** The sentences that both kinds of /mindreader share. */
export const SHARED_WORDS = {
  pick: (max: number): string => `Pick a number between 1 and ${max}`,
  isLess: (than: number): string => `Is the number less than ${than}?`,
  soFar: (open: string): string => `I had narrowed it down to ${open}.`,
  label: 'Yes or no?',
};

export const maxOption = z.int().min(2).max(LARGEST).default(100);

/** The truth from a player who picked a third of `max`, for `autoplay`. */
export function truthAbout(max: number, asking: Asking, number: number): string {
  const picked = Math.ceil(max / 3);
  return (asking === 'less' ? picked < number : picked === number) ? 'yes' : 'no';
}

/** What the player has said so far. An answer by button leaves no other trace on screen. */
export const saidLines = (answers: string[]): Line[] =>
  answers.length > 0 ? [{ small: `You said: ${lastMoves(answers).join(' · ')}` }] : [];

export function askYesNo<State>(
  state: State,
  lines: Line[],
  prompt: Line[],
  world: World,
  more: Button[] = [],
): Ongoing<State> {
  const buttons = [sayButton('Yes', 'yes', 'good'), sayButton('No', 'no', 'bad'), ...more];
  return { state, wakeAt: world.now + IDLE_MS, cards: [{ lines, prompt, buttons }] };
}
