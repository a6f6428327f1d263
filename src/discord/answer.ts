// Takes an answer by command, button or modal to the game that it is for.
import { note } from '../card.ts';
import type { QuestionRef } from '../sessions/buttons.ts';
import { wordsFor } from '../sessions/objections.ts';
import type { App } from './command.ts';
import { COVER } from './outbox/hide.ts';
import { moveBy, type Request } from './request.ts';

const NOT_STUCK = 'The numbers hide by themselves. This button is for when Discord has kept me from hiding them.';

/** The key of the game to answer. If there is none that this player may make the bot speak in, they are told. */
function keyFor(request: Request, app: App, ref?: QuestionRef): string | undefined {
  const session = app.sessions.find(request.channelId, request.player, ref);
  const isBarred = session?.seenBy === 'channel' && !request.mayWrite;
  // A game that holds only its own card has its id for a key, and may be in the store alone.
  const key = isBarred ? undefined : (session?.key ?? ref?.sessionId);
  if (key === undefined) request.conclude(isBarred ? 'mayNotWrite' : 'noGame');
  return key;
}

export async function answer(request: Request, app: App, text: string, ref?: QuestionRef): Promise<void> {
  const key = keyFor(request, app, ref);
  if (key === undefined) return;
  request.conclude(await app.sessions.move(key, moveBy(request, text), { reply: request.reply, ref }), key);
}

export async function openAnswerBox(request: Request, app: App, ref: QuestionRef): Promise<void> {
  const key = keyFor(request, app, ref);
  if (key === undefined) return;
  const asked = await app.sessions.ask(key, request.player, ref, request.reply);
  if (typeof asked === 'string' || !('label' in asked)) return request.conclude(asked, key);
  request.reply.askInModal(['submit', ref.sessionId, String(ref.question)], asked.title, asked.label);
}

/** A press on numbers that only a token reaches. If they should have gone long ago, it takes them down. */
export async function pressOnNumbers(request: Request, app: App, text: string, ref: QuestionRef): Promise<void> {
  const key = keyFor(request, app, ref);
  if (key === undefined) return;
  request.reply.expectIn('clicked');
  const asked = await app.sessions.ask(key, request.player, ref, request.reply);
  if (asked === 'over' || asked === 'stale')
    return void request.reply.replace(note(...COVER.lines, ...(asked === 'over' ? [wordsFor(asked)] : [])));
  if (typeof asked === 'string' || !('label' in asked)) return request.conclude(asked, key);
  request.reply.expectIn('player');
  return text === '' ? request.tell(NOT_STUCK) : answer(request, app, text, ref);
}
