// Takes an answer by command, button or modal to the game that it is for.
import { SnowflakeUtil } from 'discord.js';
import { LRUCache } from 'lru-cache';
import { note, say } from '../card.ts';
import { dayOf } from '../games/daily.ts';
import type { Move } from '../games/game.ts';
import { NO_QUESTION, type QuestionRef } from '../sessions/buttons.ts';
import { dailyId } from '../sessions/daily.ts';
import { wordsFor, type Outcome } from '../sessions/objections.ts';
import { starterOf, type Session } from '../sessions/session.ts';
import type { App } from './command.ts';
import { showUnseenEnding } from './ending.ts';
import { COVER_LINE } from './outbox/hide.ts';
import { fitsButton } from './render.ts';
import { moveBy, type Request } from './request.ts';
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

const isBarred = (request: Request, session?: Session): boolean => session?.seenBy === 'channel' && !request.mayWrite;

/** The key of the game behind a button. If this player may not make the bot speak there, they are told. */
function keyFor(request: Request, app: App, ref: QuestionRef): string | undefined {
  const session = app.sessions.find(request.channelId, request.player, ref);
  // A game that holds only its own card has its id for a key, and may be in the store alone.
  if (!isBarred(request, session)) return session?.key ?? ref.sessionId;
  request.conclude('mayNotWrite');
  return undefined;
}

async function conclude(request: Request, app: App, outcome: Outcome, key: string): Promise<void> {
  if (outcome !== 'over' || !(await showUnseenEnding(request, app, key))) request.conclude(outcome, key);
}

export async function answer(request: Request, app: App, move: Move, ref: QuestionRef): Promise<void> {
  const key = keyFor(request, app, ref);
  if (key === undefined) return;
  await conclude(request, app, await app.sessions.move(key, move, { reply: request.reply, ref }), key);
}

/** A button that is a move. */
export async function press(request: Request, app: App, text: string, ref: QuestionRef): Promise<void> {
  if (isDoubleClick(request, ref)) request.reply.close();
  else await answer(request, app, moveBy(request, text), ref);
}

/** `/answer`, which names no game. */
export async function answerAny(request: Request, app: App, text: string): Promise<void> {
  const { channelId, player, reply } = request;
  const shared = app.sessions.at(channelId);
  const open = [app.sessions.at(channelId, player), shared].filter(
    (session): session is Session => session !== undefined && mayAnswer(session, player),
  );
  if (open.length > 1) {
    const actionFor = ({ id, game, state }: Session): string[] => [
      'answer-in',
      id,
      String(game.question(state).id),
      text,
    ];
    if (!open.map(actionFor).every(fitsButton)) return request.tell(say('which.tooLong'));
    return askWhich(request, say('which.answer', { answer: { typed: text } }), open, actionFor);
  }
  const [session] = open;
  if (isBarred(request, session)) return request.conclude('mayNotWrite');
  const key = session?.key ?? dailyId(dayOf(app.now()), player);
  const outcome = await app.sessions.move(key, moveBy(request, text), { reply });
  if (outcome !== 'noGame' || session) return request.conclude(outcome, key);
  if (app.sessions.pairsWith(channelId, player).length > 0) return request.conclude('byButtons');
  request.conclude(shared ? { belongsTo: starterOf(shared) } : outcome, key);
}

/** The choice that `/answer` asked for. It counts from the press, or guesses could be saved up past a cooldown. */
export async function answerChosen(request: Request, app: App, text: string, ref: QuestionRef): Promise<void> {
  const writtenAt = SnowflakeUtil.timestampFrom(request.reply.source?.messageId ?? request.id);
  const key = isFirstChoice(request) ? keyFor(request, app, ref) : undefined;
  if (key === undefined) return;
  const move = { ...moveBy(request, text), writtenAt, isPress: false };
  request.conclude(await app.sessions.move(key, move, { reply: { ...request.reply, source: undefined }, ref }), key);
}

export async function openAnswerBox(request: Request, app: App, ref: QuestionRef): Promise<void> {
  const key = keyFor(request, app, ref);
  if (key === undefined) return;
  const asked = await app.sessions.ask(key, request.player, ref, request.reply);
  if (asked === 'stale' && ref.question === NO_QUESTION) return request.tell(say('game.goesOn'));
  if (typeof asked === 'string' || !('label' in asked)) return conclude(request, app, asked, key);
  request.reply.askInModal(['submit', ref.sessionId, String(ref.question)], asked.title, asked);
}

/** A press on numbers that only a token reaches. If they should have gone long ago, it takes them down. */
export async function pressOnNumbers(request: Request, app: App, text: string, ref: QuestionRef): Promise<void> {
  const { reply } = request;
  if (text !== '' && isDoubleClick(request, ref)) return reply.close();
  const key = keyFor(request, app, ref);
  if (key === undefined) return;
  // The card may have moved on since the press, and then it must stay as it is.
  const isUp = reply.source?.showsButton === true;
  if (isUp) reply.expectIn('clicked');
  const asked = await app.sessions.ask(key, request.player, ref, reply);
  if (asked === 'over' && (await showUnseenEnding(request, app, key))) return;
  if (isUp && (asked === 'over' || asked === 'stale')) {
    const { language } = app.sessions.find(request.channelId, request.player, ref) ?? {};
    return void reply.replace({ ...note(COVER_LINE, ...(asked === 'over' ? [wordsFor(asked)] : [])), language });
  }
  if (typeof asked === 'string' || !('label' in asked)) return request.conclude(asked, key);
  reply.expectIn('player');
  return text === '' ? request.tell(say('memory.notStuck')) : answer(request, app, moveBy(request, text), ref);
}
