// Handles the buttons on a running game's card, and the modal that its Answer button opens.
import { moveBy, type Request } from '../../discord/interactions/request.ts';
import { actionFor, NO_QUESTION, type QuestionRef } from '../../engine/buttons.ts';
import type { ModalQuestion } from '../../engine/match/requests.ts';
import { visibilityOf } from '../../engine/placement.ts';
import { rejectionText, type Outcome } from '../../engine/rejections.ts';
import type { Session } from '../../engine/session.ts';
import type { Move } from '../../games/game.ts';
import { ephemeralCard } from '../../view/card.ts';
import { t } from '../../view/text.ts';
import type { Needs } from '../services.ts';
import { showUndeliveredEnding } from './undelivered-ending.ts';

export type ButtonNeeds = Needs<'engine' | 'store' | 'monitor' | 'recentPresses'>;

/** Someone who may not write in a channel must not make the bot post there by playing either. */
export const mayPlayIn = (request: Request, session?: Session): boolean =>
  !session || request.mayWrite || visibilityOf(session.placement) === 'ephemeral';

/** The key of the game that a button was made for. If the player may not play there, they are told, and it is undefined. */
export function keyOfButton(
  request: Request,
  { engine }: Needs<'engine'>,
  { sessionId }: QuestionRef,
): string | undefined {
  const session = engine.gameById(request.channelId, request.player, sessionId);
  // A game that is not in memory may be one that is loaded on demand, whose key is its id.
  if (mayPlayIn(request, session)) return session?.key ?? sessionId;
  request.conclude('mayNotWrite');
  return undefined;
}

/** Answers the request if the engine has not: in the words of the game's feature, with its ending, or else as usual. */
export async function concludeFor(request: Request, needs: ButtonNeeds, key: string, outcome: Outcome): Promise<void> {
  const explanation = await needs.engine.explain(key, outcome);
  if (explanation) request.tell(...explanation);
  else if (outcome !== 'over' || !(await showUndeliveredEnding(request, needs, key))) request.conclude(outcome);
}

/** Plays a move that answers the question `ref`. */
export async function answerQuestion(
  request: Request,
  needs: ButtonNeeds,
  ref: QuestionRef,
  move: Move,
): Promise<void> {
  const key = keyOfButton(request, needs, ref);
  if (key === undefined) return;
  await concludeFor(request, needs, key, await needs.engine.move(key, move, { reply: request.reply, ref }));
}

/** Handles a `moveButton`, which says `text`. */
export async function press(request: Request, needs: ButtonNeeds, ref: QuestionRef, text: string): Promise<void> {
  if (needs.recentPresses.isDoubleClick(request, ref.sessionId)) request.reply.dismiss();
  else await answerQuestion(request, needs, ref, moveBy(request, text));
}

const isQuestion = (asked: ModalQuestion | Outcome): asked is ModalQuestion =>
  typeof asked === 'object' && 'label' in asked;

export async function openAnswerModal(request: Request, needs: ButtonNeeds, ref: QuestionRef): Promise<void> {
  const key = keyOfButton(request, needs, ref);
  if (key === undefined) return;
  const asked = await needs.engine.question(key, request.player, ref, request.reply);
  if (isQuestion(asked)) return request.reply.askInModal(actionFor('submit', ref), asked.title, asked);
  if (asked === 'stale' && ref.question === NO_QUESTION) return request.tell(t('game.goesOn'));
  await concludeFor(request, needs, key, asked);
}

/**
 * A move or Rules on a flash that only a token can edit comes here first. If that token has expired and the flash should
 * have been hidden long ago, this press hides it. Returns whether the press has been answered.
 */
export async function hideOverdueFlash(request: Request, needs: ButtonNeeds, ref: QuestionRef): Promise<boolean> {
  const { channelId, player, reply } = request;
  const { engine } = needs;
  const key = keyOfButton(request, needs, ref);
  if (key === undefined) return true;

  // The message may have been edited since the press, and then it must stay as it is.
  const isShowing = reply.source?.showsButton === true;
  if (isShowing) reply.deferAs('update');
  const asked = await engine.question(key, player, ref, reply);
  if (asked === 'done' || (asked === 'over' && (await showUndeliveredEnding(request, needs, key)))) return true;
  if (isShowing && (asked === 'over' || asked === 'stale')) {
    const cover = ephemeralCard(t('flash.cover'), ...(asked === 'over' ? [rejectionText(asked)] : []));
    void reply.updateSource({
      ...cover,
      accent: 'grey',
      language: engine.gameById(channelId, player, ref.sessionId)?.language,
    });
    return true;
  }
  reply.deferAs('ephemeral');
  return false;
}

/** Handles a `moveButton` on such a flash. */
export async function pressOnFlash(
  request: Request,
  needs: ButtonNeeds,
  ref: QuestionRef,
  text: string,
): Promise<void> {
  if (needs.recentPresses.isDoubleClick(request, ref.sessionId)) request.reply.dismiss();
  else if (!(await hideOverdueFlash(request, needs, ref)))
    await answerQuestion(request, needs, ref, moveBy(request, text));
}
