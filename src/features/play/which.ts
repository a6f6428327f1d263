// A command that could mean more than one game asks which, since a wrong guess cannot be undone.
import { LimitedCollection } from 'discord.js';
import type { Request } from '../../discord/interactions/request.ts';
import { choiceLabel } from '../../engine/last-played.ts';
import type { Reply } from '../../engine/ports/reply.ts';
import type { Session } from '../../engine/session.ts';
import { ephemeralCard } from '../../view/card.ts';
import { t, type Line } from '../../view/text.ts';

const CHOSEN = ephemeralCard(t('which.chosen'));

/** The questions that are open, by message. Only the reply that asked one can close it. */
const asked = new LimitedCollection<string, Reply | 'answered'>({ maxSize: 500 });

export const mayAnswer = ({ game, owner }: Session, player: string): boolean =>
  game.audience === 'crowd' || owner === player;

export async function askWhich(
  request: Request,
  question: Line,
  games: Session[],
  actionFor: (session: Session) => string[],
): Promise<void> {
  const buttons = games.map((session) => ({ label: choiceLabel(session), action: actionFor(session) }));
  const sent = await request.reply.show({ ...ephemeralCard(question), buttons }, 'ephemeral');
  if (sent?.messageId === undefined) return;
  // The press may have been quicker than Discord's answer.
  if (asked.has(sent.messageId)) request.reply.editOriginal(CHOSEN);
  else asked.set(sent.messageId, request.reply);
}

/** Closes the question behind a press. False if it was closed already, in which case the press is acknowledged. */
export function isFirstChoice({ reply }: Request): boolean {
  const messageId = reply.source?.messageId ?? '';
  const asker = asked.get(messageId);
  asked.set(messageId, 'answered');
  if (asker === 'answered') reply.dismiss();
  else asker?.editOriginal(CHOSEN);
  return asker !== 'answered';
}
