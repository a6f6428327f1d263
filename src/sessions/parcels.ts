import { z } from 'zod';
import type { Button, Card } from '../card.ts';
import type { Step } from '../games/game.ts';
import type { DeliveryRow } from '../store/deliveries.ts';
import { stamped, startButton } from './buttons.ts';
import { HOW_TO_ANSWER } from './notes.ts';
import type { Address, Reply } from './ports.ts';
import { parseStored, token, type Session } from './session.ts';

/** A card with its address, before it is posted. */
export type Letter = Address & { card: Card; reply?: Reply };

function closingButtons({ game, id, options, isPrivate }: Session, reviewable = false): Button[] {
  if (game.audience === 'event') return [];
  const again = startButton('Play again', isPrivate ? 'private' : 'here', game.kind, options);
  return [{ ...again, tone: 'primary' }, ...(reviewable ? [{ label: 'Review', action: ['review', id] }] : [])];
}

export const addressOf = (session: Session, id: string): Address => ({
  id,
  sessionId: session.id,
  channelId: session.channelId,
  isPrivate: session.isPrivate,
  after: session.lastMove,
  token: session.token,
});

/** Addresses the cards of the step that led to `session`. The first of them answers `reply`. */
export function lettersFor(session: Session, step: Step<unknown>, hearsTyping: boolean, reply?: Reply): Letter[] {
  const { game } = session;
  const ticket = { sessionId: session.id, question: game.question(session.state).id };
  const isDeaf = !hearsTyping && session.guildId !== '' && !session.isPrivate && !game.secretAnswers;

  return step.cards.map((plain, place) => {
    const card =
      'over' in step
        ? { ...plain, durable: true, buttons: closingButtons(session, step.reviewable) }
        : stamped(plain, ticket, isDeaf ? [HOW_TO_ANSWER] : []);
    // The id is also the message's nonce, which is the same after a restart and has room for 25 characters.
    const id = [BigInt(session.id), session.revision, place].map((part) => part.toString(36)).join('.');
    return { ...addressOf(session, id), card, ...(place === 0 && reply && { reply, token: reply.token }) };
  });
}

export const needsRecord = ({ durable, flash }: Card): boolean => durable === true || flash !== undefined;

export const toDeliveryRow = (
  { id, sessionId, channelId, isPrivate, after, token, card }: Letter,
  guildId: string,
): DeliveryRow => ({
  id,
  guild_id: guildId,
  message_id: null,
  data: JSON.stringify({ sessionId, channelId, isPrivate, after, token, card }),
});

const stored = z.object({
  sessionId: z.string(),
  channelId: z.string(),
  isPrivate: z.boolean(),
  after: z.string(),
  token: token.optional(),
  card: z.custom<Card>((card) => Array.isArray((card as Partial<Card> | undefined)?.lines)),
});

export function fromDeliveryRow({ id, data }: DeliveryRow): Letter | undefined {
  const letter = parseStored(stored, data);
  return letter && { ...letter, id };
}
