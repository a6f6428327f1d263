// Handles /answer, which names no game, and the "Which game?" buttons that it or a typed answer may lead to.
import { SnowflakeUtil } from 'discord.js';
import { moveBy, type Request } from '../../discord/interactions/request.ts';
import { fitsButtonId } from '../../discord/render/button-id.ts';
import { actionFor, openQuestion, type QuestionRef } from '../../engine/buttons.ts';
import type { PlayedGame } from '../../engine/last-played.ts';
import { ownerOf, type Session } from '../../engine/session.ts';
import { t } from '../../view/text.ts';
import type { Needs } from '../services.ts';
import { withStore } from '../with-store.ts';
import { concludeFor, keyOfButton, mayPlayIn, type ButtonNeeds } from './buttons.ts';
import { askWhichGame, isFirstChoice, mayAnswer } from './which-game.ts';

/**
 * The games that /answer could be for. A game that follows its player, like the daily, is among them if it was the last
 * one played here, or if there is no other.
 */
async function candidatesFor(request: Request, { engine }: Needs<'engine'>, last?: PlayedGame): Promise<Session[]> {
  const { channelId, player } = request;
  const here = [engine.privateGame(channelId, player), engine.channelGame(channelId)].filter(
    (session): session is Session => session !== undefined && mayAnswer(session, player),
  );
  if (here.length > 0 && !engine.onDemandKeysOf(player).some((key) => key === last?.key)) return here;
  const following = await engine.loadOnDemandGames(player);
  const playedLast = following.find(({ key }) => key === last?.key);
  return [...here, ...(playedLast ? [playedLast] : following)];
}

async function askWhichGets(request: Request, needs: ButtonNeeds, text: string, games: Session[]): Promise<void> {
  const actionOf = (session: Session): string[] => actionFor('answer-in', openQuestion(session), text);
  if (!games.map(actionOf).every(fitsButtonId)) return request.tell(t('which.tooLong'));
  const answer = { typed: text };
  const question = games.length === 2 ? t('which.answer', { answer }) : t('which.unsure', { answer });
  await askWhichGame(request, needs, question, games, actionOf);
}

function explainNoGame(request: Request, { engine }: Needs<'engine'>): void {
  const { channelId, player } = request;
  if (engine.ownCardGames(channelId, player).length > 0) return request.conclude('byButtons');
  const othersGame = engine.channelGame(channelId);
  request.conclude(othersGame ? { belongsTo: ownerOf(othersGame) } : 'noGame');
}

export async function answerByCommand(request: Request, needs: ButtonNeeds, text: string): Promise<void> {
  const { channelId, player, reply } = request;
  const { engine } = needs;
  const found = await withStore(request, needs, async () => {
    const last = await engine.lastPlayed.find(channelId, player);
    return { last, games: await candidatesFor(request, needs, last) };
  });
  if (!found) return;
  const { last, games } = found;
  const [session] = games;
  if (!session) return explainNoGame(request, needs);
  if (games.length > 1 || engine.lastPlayed.mayMeanAnother(channelId, player, session, last))
    return askWhichGets(request, needs, text, games);
  if (!mayPlayIn(request, session)) return request.conclude('mayNotWrite');
  await concludeFor(request, needs, session.key, await engine.move(session.key, moveBy(request, text), { reply }));
}

/** Plays `text` in the game that the player has chosen. It counts from now, or guesses could be saved up past a cooldown. */
export async function answerInChosen(
  request: Request,
  needs: ButtonNeeds,
  ref: QuestionRef,
  text: string,
): Promise<void> {
  const key = isFirstChoice(request, needs) ? keyOfButton(request, needs, ref) : undefined;
  if (key === undefined) return;
  const writtenAt = SnowflakeUtil.timestampFrom(request.reply.source?.messageId ?? request.id);
  const move = { ...moveBy(request, text), writtenAt, isPress: false };
  // The pressed message is the question and not the game's card, so the answer must not take its place.
  const reply = { ...request.reply, source: undefined };
  const outcome = await needs.engine.move(key, move, { reply, ref });
  // For the same reason, an undelivered ending is not shown here. It waits for a press on the game's own card.
  const explanation = await needs.engine.explain(key, outcome);
  if (explanation) request.tell(...explanation);
  else request.conclude(outcome);
}

/** What a button under the question about a typed answer says. `ref` is the channel's game in either case. */
interface TypedChoice {
  ref: QuestionRef;
  /** The player who typed. The question stands in the channel, where anyone can press its buttons. */
  asked?: string;
  isForChannelGame: boolean;
  text: string;
}

export async function typedInChosen(request: Request, needs: ButtonNeeds, choice: TypedChoice): Promise<void> {
  if (choice.asked !== request.player) return request.tell(t('which.notYours'));
  if (choice.isForChannelGame) return answerInChosen(request, needs, choice.ref, choice.text);
  const own = needs.engine.privateGame(request.channelId, request.player);
  return own ? answerInChosen(request, needs, openQuestion(own), choice.text) : request.conclude('over');
}
