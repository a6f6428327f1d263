// Handles /stop, and the Stop button on a game's card.
import { PermissionFlagsBits } from 'discord.js';
import type { Request } from '../../discord/interactions/request.ts';
import { NO_QUESTION, type QuestionRef } from '../../engine/buttons.ts';
import { policyOf } from '../../engine/policy.ts';
import { rejectionText } from '../../engine/rejections.ts';
import type { Session } from '../../engine/session.ts';
import type { StopReason } from '../../games/game.ts';
import { t } from '../../view/text.ts';
import type { Needs } from '../services.ts';
import { whoIsPlaying } from './launch.ts';
import { showUndeliveredEnding } from './undelivered-ending.ts';
import { askWhichGame, isFirstChoice, mayAnswer } from './which-game.ts';

type StopNeeds = Needs<'engine' | 'clock' | 'recentPresses'>;

/** Once a game has occupied its channel for this long, anyone may stop it. */
const OVERDUE_MS = 10 * 60_000;

/** By what right this player may stop the game, if by any. */
function rightToStop(request: Request, session: Session, now: number): StopReason | undefined {
  if (session.owner === request.player) return 'player';
  // A DM has no moderators.
  if (request.channelKind !== 'dm' && request.playerHas(PermissionFlagsBits.ManageMessages)) return 'moderator';
  return now - session.heldSince >= OVERDUE_MS ? 'overdue' : undefined;
}

/** `ref` is set if the request is a press on the game's own card. */
async function stop(request: Request, needs: StopNeeds, session: Session, ref?: QuestionRef): Promise<void> {
  const { ifAskedToStop } = policyOf(session.game);
  if (ifAskedToStop) return request.tell(ifAskedToStop(session.language));
  const why = rightToStop(request, session, needs.clock.now());
  if (!why) {
    const countdown = { countdown: session.heldSince + OVERDUE_MS };
    const notYet = request.channelKind === 'dm' ? t('stop.notYetInDm', { countdown }) : t('stop.notYet', { countdown });
    return request.tell(whoIsPlaying(session), notYet);
  }
  // A "Which game?" question is closed only now, so that a choice that is rejected leaves the other open.
  if (!ref && request.reply.source && !isFirstChoice(request, needs)) return;
  request.conclude(await needs.engine.send(session, { kind: 'stop', why }, { reply: request.reply, ref }));
}

export async function stopByCommand(request: Request, needs: StopNeeds): Promise<void> {
  const { channelId, player } = request;
  const { engine, clock } = needs;
  const [own, shared] = [engine.privateGame(channelId, player), engine.channelGame(channelId)];
  if (own && shared && (mayAnswer(shared, player) || rightToStop(request, shared, clock.now())))
    return askWhichGame(request, needs, t('which.stop'), [own, shared], ({ id }) => ['stop-in', id]);
  const session = own ?? shared ?? engine.ownCardGames(channelId, player)[0];
  if (session) return stop(request, needs, session);
  request.tell(rejectionText('noGame'), { small: t('stop.daily') });
}

export async function stopChosen(request: Request, needs: StopNeeds, sessionId: string): Promise<void> {
  const session = needs.engine.gameById(request.channelId, request.player, sessionId);
  return session ? stop(request, needs, session) : request.conclude('over');
}

export async function stopByButton(
  request: Request,
  needs: StopNeeds & Needs<'store' | 'monitor'>,
  sessionId: string,
): Promise<void> {
  const session = needs.engine.gameById(request.channelId, request.player, sessionId);
  if (session) await stop(request, needs, session, { sessionId, question: NO_QUESTION });
  else if (!(await showUndeliveredEnding(request, needs, sessionId))) request.conclude('over');
}
