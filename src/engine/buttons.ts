// The buttons that any game's cards can have. Their handlers are listed in `commands/answer.ts`.
import { withParts, type Button, type Card } from '../view/card.ts';
import { t, type Line, type Text } from '../view/text.ts';
import type { Session } from './session.ts';

/** Which question of which game a button was made for. It is in the button's id, so it outlives a restart. */
export interface QuestionRef {
  sessionId: string;
  question: number;
}

export const openQuestion = ({ id, game, state }: Session): QuestionRef => ({
  sessionId: id,
  question: game.question(state).id,
});

/** An action whose first two arguments name a question. */
export const actionFor = (name: string, { sessionId, question }: QuestionRef, ...args: string[]): string[] => [
  name,
  sessionId,
  String(question),
  ...args,
];

/** Reads what `actionFor` has written. */
export const questionRefIn = ([sessionId = '', question]: string[]): QuestionRef => ({
  sessionId,
  question: Number(question),
});

/** Writes `ref` into each of a game's buttons, and adds `howToAnswer` below the prompt. */
export function forQuestion(card: Card, ref: QuestionRef, howToAnswer: Line[] = []): Card {
  const { prompt, buttons, delivery } = card;
  const flash = delivery?.flash && { ...delivery.flash, then: forQuestion(delivery.flash.then, ref, howToAnswer) };
  return withParts(card, {
    prompt: prompt && [...prompt, ...howToAnswer],
    buttons: buttons?.map((button) => {
      const [name = '', ...args] = button.action;
      return { ...button, action: actionFor(name, ref, ...args) };
    }),
    delivery: flash ? { ...delivery, flash } : delivery,
  });
}

/** No question has this id, so a button that names it is always stale. */
export const NO_QUESTION = -1;

/** A button that makes no move. Like any stale button, it shows the game's card again if that has been lost. */
export const bringBackButton = (sessionId: string): Button => ({
  label: t('button.showNewest'),
  action: actionFor('ask', { sessionId, question: NO_QUESTION }),
});

/**
 * Shows the rules of this `kind` of game, or the game's card if that has been lost. It has to go through `forQuestion`.
 * The card's language is in its id, so that the rules can quote the card's buttons even when the game is over.
 */
export const rulesButton = (kind: string, language: string): Button => ({
  label: t('button.rules'),
  action: ['rules', kind, language],
});

/** A game's options as one argument of a button. Each value is JSON, so that it comes back as the type that it was. */
export const packOptions = (options: unknown): string =>
  new URLSearchParams(
    Object.entries(options as object).flatMap(([name, value]): [string, string][] =>
      value === undefined ? [] : [[name, JSON.stringify(value)]],
    ),
  ).toString();

export const unpackOptions = (packed: string): Record<string, unknown> =>
  Object.fromEntries([...new URLSearchParams(packed)].map(([name, value]) => [name, JSON.parse(value)]));

/** A button that starts a game of this `kind`: in the channel, in private, or in a new thread. */
export function startButton(
  label: Text,
  where: 'here' | 'private' | 'thread',
  kind: string,
  packedOptions: string,
  seed?: string,
): Button {
  return { label, action: ['start', where, kind, packedOptions, ...(seed === undefined ? [] : [seed])] };
}
