// The card that the doctor posts. It has each kind of component that the bot's cards are made of.
import type { LocalizedCard } from '../../view/card.ts';
import { DIVIDER } from '../../view/text.ts';

/** The buttons are disabled, because a running bot would get their presses. */
export const testCard = (text: string): LocalizedCard => ({
  accent: 'blurple',
  title: ['Hunch'],
  lines: [text, DIVIDER],
  picture: {
    figure: {
      kind: 'tiles',
      accent: 'blurple',
      title: { spans: ['Hunch'] },
      stats: [],
      tiles: ['fair', 'good', 'hit'],
    },
    alt: { spans: ['A test picture with three tiles.'] },
  },
  buttons: [
    { label: 'Test', action: ['doctor', 'section'], disabled: true, beside: ['There is nothing to press.'] },
    { label: 'Test', icon: '🩺', action: ['doctor', 'row'], disabled: true },
  ],
  delivery: {},
});
