// Handles the Rules button, which is on every card of a running game. Its press also repairs a card that is stuck.
import type { Request } from '../../discord/interactions/request.ts';
import type { QuestionRef } from '../../engine/buttons.ts';
import { withTitle } from '../../engine/cards/standard-parts.ts';
import { policyOf } from '../../engine/policy.ts';
import type { GamePlugin, Session } from '../../engine/session.ts';
import { STOP_BUTTON } from '../../games/game.ts';
import { quoted } from '../../view/localize.ts';
import { DIVIDER, t, type Line } from '../../view/text.ts';
import { gameOfKind } from '../games.ts';
import type { Needs } from '../services.ts';
import { mayPlayIn, type ButtonNeeds } from './buttons.ts';
import { showUndeliveredEnding } from './undelivered-ending.ts';

type TypingNeeds = Needs<'hasMessageContent'>;

function howToAnswer(request: Request, needs: TypingNeeds, game: GamePlugin, session?: Session): Line[] {
  // A game that is loaded on demand is never in memory, and never reads typed answers.
  if (game.secretAnswers || !(session ?? game.storage)) return [];
  if (session?.placement !== 'channel') return [{ small: t('game.noTyping') }];
  const mayType = needs.hasMessageContent || request.channelKind === 'dm';
  return [{ small: mayType ? t('help.typing') : t('help.noMessageContent') }];
}

/** Shows a game's rules to this player alone, in their own language. `language` is that of the game's card. */
export function tellRules(
  request: Request,
  needs: TypingNeeds,
  game: GamePlugin,
  language: string,
  session?: Session,
): void {
  const howToStop =
    policyOf(game).ifAskedToStop?.(language) ?? t('rules.stop', { stop: quoted(STOP_BUTTON, language) });
  const lines = [
    ...game.rules(language, session?.state),
    DIVIDER,
    ...howToAnswer(request, needs, game, session),
    { small: howToStop },
  ];
  void request.reply.show(withTitle({ title: [t('button.rules')], lines }, game), 'ephemeral');
}

/** The arguments after `ref` are those that `rulesButton` writes. */
export async function showRules(
  request: Request,
  needs: ButtonNeeds & TypingNeeds,
  ref: QuestionRef,
  [kind = '', language = '']: string[],
): Promise<void> {
  const { channelId, player, reply } = request;
  const game = gameOfKind(kind);
  if (!game) return request.conclude('over');
  const session = needs.engine.gameById(channelId, player, ref.sessionId);
  // A repair changes a public card, which someone who may not write here must not bring about.
  const isRepaired = session
    ? mayPlayIn(request, session) && (await needs.engine.repair(session.key, player, ref, reply)) === 'done'
    : await showUndeliveredEnding(request, needs, ref.sessionId);
  if (!isRepaired) tellRules(request, needs, game, language, session);
}
