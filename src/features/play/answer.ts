// Takes an answer by command, button or modal to the game that it is for.
import { SnowflakeUtil } from 'discord.js';
import { LRUCache } from 'lru-cache';
import type { App } from '../../discord/interactions/command.ts';
import { moveBy, type Request } from '../../discord/interactions/request.ts';
import { COVER_LINE } from '../../discord/outbox/hide.ts';
import { fitsButtonId } from '../../discord/render/button-id.ts';
import { NO_QUESTION, openQuestion, type QuestionRef } from '../../engine/buttons.ts';
import type { PlayedGame } from '../../engine/last-played.ts';
import { visibilityOf } from '../../engine/placement.ts';
import { wordsFor, type Outcome } from '../../engine/rejections.ts';
import { starterOf, type Session } from '../../engine/session.ts';
import type { Move } from '../../games/game.ts';
import { ephemeralCard } from '../../view/card.ts';
import { t } from '../../view/text.ts';
import { openDailyOf, tellIfSpent, todaysDailyKey } from '../daily/handlers.ts';
import { isDaily } from '../daily/storage.ts';
import { withStore } from '../with-store.ts';
import { showUnseenEnding } from './ending.ts';
import { askWhich, isFirstChoice, mayAnswer } from './which.ts';

/** Nobody reads a new question and answers it as fast as this. */
const DOUBLE_CLICK_MS = 400;

/** When each player's last press that counted was made. One that was ignored is left out, or quick tapping would never count. */
const lastPressAt = new LRUCache<string, number>({ max: 2000 });

function isDoubleClick({ id, player }: Request, { sessionId }: QuestionRef): boolean {
  const [key, at] = [`${sessionId} ${player}`, SnowflakeUtil.timestampFrom(id)];
  const before = lastPressAt.get(key) ?? -Infinity;
  if (Math.abs(at - before) < DOUBLE_CLICK_MS) return true;
  lastPressAt.set(key, Math.max(at, before));
  return false;
}

const isBarred = (request: Request, session?: Session): boolean =>
  session !== undefined && visibilityOf(session.placement) === 'public' && !request.mayWrite;

/** The key of the game behind a button. If this player may not make the bot speak there, they are told. */
function keyFor(request: Request, app: App, ref: QuestionRef): string | undefined {
  const session = app.engine.find(request.channelId, request.player, ref);
  // A game that holds only its own card has its id for a key, and may be in the store alone.
  if (!isBarred(request, session)) return session?.key ?? ref.sessionId;
  request.conclude('mayNotWrite');
  return undefined;
}

async function conclude(request: Request, app: App, outcome: Outcome, key: string): Promise<void> {
  const explain = (): Promise<boolean> =>
    isDaily(key) ? tellIfSpent(request, app) : showUnseenEnding(request, app, key);
  if (outcome !== 'over' || !(await explain())) request.conclude(outcome, key);
}

export async function answer(request: Request, app: App, move: Move, ref: QuestionRef): Promise<void> {
  const key = keyFor(request, app, ref);
  if (key === undefined) return;
  await conclude(request, app, await app.engine.move(key, move, { reply: request.reply, ref }), key);
}

/** A button that is a move. */
export async function press(request: Request, app: App, text: string, ref: QuestionRef): Promise<void> {
  if (isDoubleClick(request, ref)) request.reply.dismiss();
  else await answer(request, app, moveBy(request, text), ref);
}

function askWhichGets(request: Request, text: string, games: Session[]): Promise<void> | void {
  const actionFor = (session: Session): string[] => [
    'answer-in',
    session.id,
    String(openQuestion(session).question),
    text,
  ];
  if (!games.map(actionFor).every(fitsButtonId)) return request.tell(t('which.tooLong'));
  const answer = { typed: text };
  const question = games.length === 2 ? t('which.answer', { answer }) : t('which.unsure', { answer });
  return askWhich(request, question, games, actionFor);
}

/** The games that `/answer` could be for. The daily is one if it was the last played here, or if there is no other. */
async function gamesOpenTo(request: Request, app: App, last: PlayedGame | undefined): Promise<Session[]> {
  const { channelId, player } = request;
  const here = [app.engine.at(channelId, player), app.engine.at(channelId)].filter(
    (session): session is Session => session !== undefined && mayAnswer(session, player),
  );
  const mayBeDaily = here.length === 0 || last?.key === todaysDailyKey(request, app);
  const daily = mayBeDaily ? await openDailyOf(request, app) : undefined;
  return daily ? [...here, daily] : here;
}

/** `/answer`, which names no game. */
export async function answerAny(request: Request, app: App, text: string): Promise<void> {
  const { channelId, player, reply } = request;
  const { engine } = app;
  const found = await withStore(request, app, async () => {
    const last = await engine.lastPlayedIn(channelId, player);
    return { last, games: await gamesOpenTo(request, app, last) };
  });
  if (!found) return;
  const { last, games } = found;
  const [session] = games;
  if (!session) {
    if (engine.pairsWith(channelId, player).length > 0) return request.conclude('byButtons');
    const shared = engine.at(channelId);
    return request.conclude(shared ? { belongsTo: starterOf(shared) } : 'noGame');
  }
  if (games.length > 1 || engine.mayMeanAnother(channelId, player, session, last))
    return askWhichGets(request, text, games);
  if (isBarred(request, session)) return request.conclude('mayNotWrite');
  request.conclude(await engine.move(session.key, moveBy(request, text), { reply }), session.key);
}

/** The choice that a typed answer asked for. That question stands in the channel, where anyone can press its buttons. */
export async function typedChosen(
  request: Request,
  app: App,
  [asked, holds, ...text]: string[],
  ref: QuestionRef,
): Promise<void> {
  if (asked !== request.player) return request.tell(t('which.notYours'));
  if (holds === 'channel') return answerChosen(request, app, text.join(':'), ref);
  const own = app.engine.at(request.channelId, request.player);
  return own ? answerChosen(request, app, text.join(':'), openQuestion(own)) : request.conclude('over');
}

/** The choice that `/answer` asked for. It counts from the press, or guesses could be saved up past a cooldown. */
export async function answerChosen(request: Request, app: App, text: string, ref: QuestionRef): Promise<void> {
  const writtenAt = SnowflakeUtil.timestampFrom(request.reply.source?.messageId ?? request.id);
  const key = isFirstChoice(request) ? keyFor(request, app, ref) : undefined;
  if (key === undefined) return;
  const move = { ...moveBy(request, text), writtenAt, isPress: false };
  request.conclude(await app.engine.move(key, move, { reply: { ...request.reply, source: undefined }, ref }), key);
}

export async function openAnswerModal(request: Request, app: App, ref: QuestionRef): Promise<void> {
  const key = keyFor(request, app, ref);
  if (key === undefined) return;
  const asked = await app.engine.ask(key, request.player, ref, request.reply);
  if (asked === 'stale' && ref.question === NO_QUESTION) return request.tell(t('game.goesOn'));
  if (typeof asked === 'string' || !('label' in asked)) return conclude(request, app, asked, key);
  request.reply.askInModal(['submit', ref.sessionId, String(ref.question)], asked.title, asked);
}

/** A press on numbers that only a token reaches. If they should have gone long ago, it takes them down. */
export async function pressOnNumbers(request: Request, app: App, text: string, ref: QuestionRef): Promise<void> {
  const { reply } = request;
  if (text !== '' && isDoubleClick(request, ref)) return reply.dismiss();
  const key = keyFor(request, app, ref);
  if (key === undefined) return;
  // The card may have moved on since the press, and then it must stay as it is.
  const isUp = reply.source?.showsButton === true;
  if (isUp) reply.deferAs('update');
  const asked = await app.engine.ask(key, request.player, ref, reply);
  if (asked === 'over' && (await showUnseenEnding(request, app, key))) return;
  if (isUp && (asked === 'over' || asked === 'stale')) {
    const { language } = app.engine.find(request.channelId, request.player, ref) ?? {};
    return void reply.updateSource({
      ...ephemeralCard(COVER_LINE, ...(asked === 'over' ? [wordsFor(asked)] : [])),
      language,
    });
  }
  if (typeof asked === 'string' || !('label' in asked)) return request.conclude(asked, key);
  reply.deferAs('ephemeral');
  return text === '' ? request.tell(t('memory.notStuck')) : answer(request, app, moveBy(request, text), ref);
}
