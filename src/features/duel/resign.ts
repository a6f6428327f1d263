// Handles Resign. The player has to confirm it, since it cannot be undone and stands beside buttons that are pressed
// often.
import { moveBy, type Request } from '../../discord/interactions/request.ts';
import { actionFor, openQuestion, type QuestionRef } from '../../engine/buttons.ts';
import { hasChannelRoute } from '../../engine/placement.ts';
import { rejectionText } from '../../engine/rejections.ts';
import { playersIn } from '../../games/game.ts';
import { ephemeralCard, type Button } from '../../view/card.ts';
import { withNames } from '../../view/players.ts';
import { t } from '../../view/text.ts';
import { keyOfButton, press, type ButtonNeeds } from '../play/buttons.ts';
import { BUTTONS } from './game/buttons.ts';
import { who } from './game/state.ts';

export async function askToResign(request: Request, needs: ButtonNeeds, ref: QuestionRef): Promise<void> {
  const { channelId, player, reply } = request;
  const session = needs.engine.gameById(channelId, player, ref.sessionId);
  // Anyone who cannot resign is told why by the usual path.
  if (!session || !playersIn(session.state).includes(player) || !request.mayWrite)
    return press(request, needs, session ? openQuestion(session) : ref, 'resign');
  const [other = ''] = playersIn(session.state).filter((one) => one !== player);
  const question = withNames(
    ephemeralCard(t('duel.resign.ask', { player: who({ id: other }) })),
    (id) => session.names[id],
  );
  const buttons: Button[] = [
    { ...BUTTONS.resign, action: actionFor('duel-resign-now', ref), tone: 'bad' },
    { label: t('button.cancel'), icon: '↩️', action: actionFor('duel-play-on', ref) },
  ];
  await reply.show({ ...question, buttons }, 'ephemeral');
}

/** Handles the confirmation. This button never goes stale, since no move changes what resigning means. */
export async function resign(request: Request, needs: ButtonNeeds, ref: QuestionRef): Promise<void> {
  const { channelId, player, reply } = request;
  const session = needs.engine.gameById(channelId, player, ref.sessionId);
  if (!session) return request.conclude('over');
  // Where the bot may not post, it may have no token left that can edit the duel's card. So the ending is sent as a new
  // message, in answer to this press.
  if (!hasChannelRoute(session.placement))
    return press({ ...request, reply: { ...reply, source: undefined } }, needs, openQuestion(session), 'resign');

  const key = keyOfButton(request, needs, ref);
  if (key === undefined) return;
  reply.deferAs('update');
  const outcome = await needs.engine.move(key, moveBy(request, 'resign'), {});
  if (outcome === 'done') await reply.updateSource(ephemeralCard(t('duel.resign.done')));
  else request.conclude(outcome);
}

/** Handles Cancel, beside the confirmation. */
export async function playOn(request: Request, { engine }: ButtonNeeds, ref: QuestionRef): Promise<void> {
  const isRunning = engine.gameById(request.channelId, request.player, ref.sessionId) !== undefined;
  await request.reply.updateSource(ephemeralCard(isRunning ? t('duel.resign.cancelled') : rejectionText('over')));
}
