// A duel's buttons. Its two players may read different languages, and share one card, so every button has an icon.
import { moveButton, peekButton } from '../../../games/game.ts';
import type { Button } from '../../../view/card.ts';
import { t, type Phrase } from '../../../view/text.ts';
import type { Level } from './strategy/strategy.ts';

export const BUTTONS = {
  accept: { label: t('button.accept'), icon: '🤝', action: ['duel-accept'], tone: 'good' },
  decline: { ...moveButton(t('button.decline'), 'decline'), icon: '🚫' },
  hide: { label: t('button.hideNumber'), icon: '✏️', action: ['ask'], tone: 'primary' },
  pick: { ...moveButton(t('button.pickForMe'), 'pick'), icon: '🎲' },
  guess: { label: t('button.guess'), icon: '✏️', action: ['ask'], tone: 'primary' },
  truth: { ...moveButton(t('button.truth'), 'truth', 'primary'), icon: '😇' },
  lie: { ...moveButton(t('button.lie'), 'lie', 'primary'), icon: '🤥' },
  mine: { ...peekButton(t('button.myNumber')), icon: '🔒', startsRow: true },
  nudge: { label: t('button.nudge'), icon: '👋', action: ['duel-nudge'] },
  resign: { label: t('button.resign'), icon: '🏳️', action: ['duel-resign'] },
  rematch: { label: t('button.rematch'), icon: '🔁', action: ['duel-rematch'], tone: 'primary' },
} satisfies Record<string, Button>;

export const levelName = (level: Level): Phrase => t(`level.${level}`);

/** Starts a duel against the bot, for whoever presses it. */
export const duelBotButton = (level: Level, max: number, botGoesFirst = false): Button => ({
  label: t('button.duelBot', { level: levelName(level) }),
  icon: '🤖',
  action: ['duel-bot', level, String(max), botGoesFirst ? 'second' : 'first'],
});
