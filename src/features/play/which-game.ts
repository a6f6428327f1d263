// A command that could mean more than one game asks which, since a try in the wrong game cannot be undone.
import type { Request } from '../../discord/interactions/request.ts';
import { choiceLabel } from '../../engine/last-played.ts';
import type { Session } from '../../engine/session.ts';
import { ephemeralCard } from '../../view/card.ts';
import { t, type Line } from '../../view/text.ts';
import type { Needs } from '../services.ts';

const CHOSEN = ephemeralCard(t('which.chosen'));

export const mayAnswer = ({ game, owner }: Session, player: string): boolean =>
  game.audience === 'crowd' || owner === player;

/** Asks `question` with a button for each game. */
export async function askWhichGame(
  request: Request,
  { recentPresses: { whichGameQuestions } }: Needs<'recentPresses'>,
  question: Line,
  games: Session[],
  actionOf: (session: Session) => string[],
): Promise<void> {
  const buttons = games.map((session) => ({ label: choiceLabel(session), action: actionOf(session) }));
  const sent = await request.reply.show({ ...ephemeralCard(question), buttons }, 'ephemeral');
  if (sent?.messageId === undefined) return;
  // The press may have arrived before Discord's answer did.
  if (whichGameQuestions.has(sent.messageId)) request.reply.editOriginal(CHOSEN);
  else whichGameQuestions.set(sent.messageId, request.reply);
}

/** Closes the question whose button was pressed. If it was closed already, this dismisses the press and returns false. */
export function isFirstChoice(
  { reply }: Request,
  { recentPresses: { whichGameQuestions } }: Needs<'recentPresses'>,
): boolean {
  const messageId = reply.source?.messageId ?? '';
  const asker = whichGameQuestions.get(messageId);
  whichGameQuestions.set(messageId, 'answered');
  if (asker === 'answered') reply.dismiss();
  else asker?.editOriginal(CHOSEN);
  return asker !== 'answered';
}
