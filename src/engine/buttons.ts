import type { Button, Card } from '../view/card.ts';
import { t, type Line, type Text } from '../view/text.ts';
import type { Session } from './session.ts';

export type Where = 'here' | 'private' | 'thread';

/** Which question of which game a button was made for. */
export interface QuestionRef {
  sessionId: string;
  question: number;
}

export const openQuestion = ({ id, game, state }: Session): QuestionRef => ({
  sessionId: id,
  question: game.question(state).id,
});

/** Reads what `stamped` has written. */
export const refIn = ([sessionId = '', question]: string[]): QuestionRef => ({ sessionId, question: Number(question) });

/** No question has this id, so a button with it is always stale. */
export const NO_QUESTION = -1;

/** It changes nothing, but brings the game's card back if that has been lost. */
export const bringBackButton = (sessionId: string, label = t('button.stuck')): Button => ({
  label,
  action: ['ask', sessionId, String(NO_QUESTION)],
});

/** Each value goes as JSON, so that it comes back as the type that it was. */
export const packOptions = (options: unknown): string =>
  new URLSearchParams(
    Object.entries(options as object).flatMap(([name, value]): [string, string][] =>
      value === undefined ? [] : [[name, JSON.stringify(value)]],
    ),
  ).toString();

export const unpackOptions = (packed: string): Record<string, unknown> =>
  Object.fromEntries([...new URLSearchParams(packed)].map(([name, value]) => [name, JSON.parse(value)]));

export function startButton(label: Text, where: Where, kind: string, options: string, seed?: string): Button {
  return { label, action: ['start', where, kind, options, ...(seed === undefined ? [] : [seed])] };
}

/** Writes `ref` into a game's buttons, and adds `howTo` below each question. */
export function stamped(card: Card, ref: QuestionRef, howTo: Line[] = []): Card {
  const buttons = card.buttons?.map(({ action: [name = '', ...rest], ...button }) => ({
    ...button,
    action: [name, ref.sessionId, String(ref.question), ...rest],
  }));
  const flash = card.delivery?.flash;
  return {
    ...card,
    buttons,
    prompt: card.prompt && [...card.prompt, ...howTo],
    delivery: { ...card.delivery, flash: flash && { ...flash, then: stamped(flash.then, ref, howTo) } },
  };
}
