import type { Button, Card, Line } from '../card.ts';
import type { Game } from '../games/game.ts';

export type Where = 'here' | 'private' | 'thread';

/** A game that is ready to start. */
export interface Launch {
  game: Game;
  options: unknown;
  seed?: string;
}

/** Which question of which game a button was made for. */
export interface Ticket {
  sessionId: string;
  question: number;
}

/** Casual games have whole numbers for options, which fit a button this way. */
export const packOptions = (options: unknown): string =>
  new URLSearchParams(options as Record<string, string>).toString();

export const unpackOptions = (packed: string): Record<string, number> =>
  Object.fromEntries([...new URLSearchParams(packed)].map(([name, value]) => [name, Number(value)]));

export function startButton(label: string, where: Where, kind: string, options: string, seed?: string): Button {
  return { label, action: ['start', where, kind, options, ...(seed === undefined ? [] : [seed])] };
}

/** Writes the ticket into a game's buttons, and adds `howTo` below each question. */
export function stamped(card: Card, ticket: Ticket, howTo: Line[] = []): Card {
  const buttons = card.buttons?.map(({ action: [name = '', ...rest], ...button }) => ({
    ...button,
    action: [name, ticket.sessionId, String(ticket.question), ...rest],
  }));
  return {
    ...card,
    buttons,
    prompt: card.prompt && [...card.prompt, ...howTo],
    flash: card.flash && { ...card.flash, then: stamped(card.flash.then, ticket, howTo) },
  };
}
