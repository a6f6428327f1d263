// What comes of a message that someone typed: a move, a note, the menu, or nothing. A note can only be given in front of
// everyone, so it is for those who spoke to the bot, or plainly meant to play.
import { LimitedCollection, type GatewayMessageCreateDispatchData } from 'discord.js';
import { note, type Card, type Span } from '../card.ts';
import { dayOf } from '../games/daily.ts';
import type { Move } from '../games/game.ts';
import { readNumber } from '../games/typed/number.ts';
import { dailyId } from '../sessions/daily.ts';
import { isTalk } from '../sessions/foresee.ts';
import { isObjection, wordsFor, type Objection } from '../sessions/objections.ts';
import type { Session } from '../sessions/session.ts';
import type { App } from './command.ts';
import { menuCard } from './menu.ts';
import { asksFor } from './render.ts';
import { moveFrom } from './typed.ts';

const NOTE_EVERY_MS = 60_000;
const NOTE_PATIENCE_MS = 60_000;
/** Answers a person who asks again what the bot has just told them. */
const SEE_ABOVE: Card = { ...note(), reaction: '👆' };
/** Said even to plain chat, since they cost a move that was meant. */
const FAULTS: Objection[] = ['notSaved', 'inDoubt', 'flooded', 'barred', 'gameThrew', 'broken'];

const WORDS = {
  private: '🔒 Your game here is private, so typing does not reach it: press its buttons, or use /answer.',
  unreadable:
    '🤔 I cannot read that message: use the buttons or /answer, or mention me (not my role) with your answer.',
};

interface Heard {
  app: App;
  move: Move;
  channelId: string;
  isDirect: boolean;
  heardAt: number;
}

const notedAt = new LimitedCollection<string, number>({ maxSize: 5000 });

function isFirstThisMinute(key: string): boolean {
  if (performance.now() - (notedAt.get(key) ?? -Infinity) < NOTE_EVERY_MS) return false;
  notedAt.delete(key);
  notedAt.set(key, performance.now());
  return true;
}

function post({ app, move, channelId, heardAt }: Heard, card: Card): void {
  // Each refusal counts towards a ban.
  if (app.transport.channels.mayPost(channelId) === false) return;
  app.outbox.post({
    id: `note.${BigInt(move.id).toString(36)}`,
    card,
    sessionId: '',
    channelId,
    seenBy: 'channel',
    reach: 'channel',
    after: move.id,
    reactTo: move.id,
    by: move.player,
    patienceMs: NOTE_PATIENCE_MS,
    since: performance.now(),
    heardAt,
  });
}

function noteFor({ move }: Heard, words: Span | Span[], isNamed = true): Card {
  const brief: Span[] = [...(isNamed ? [{ player: move.player }, ' '] : []), words].flat();
  return { ...note(brief), brief };
}

/** For what does not answer a move. Whoever spoke to the bot hears each `topic` once a minute, and anyone else one at all. */
function postSparingly(heard: Heard, topic: string, card: Card): void {
  const { move, channelId } = heard;
  if (isFirstThisMinute(move.via === 'chat' ? move.player : `${move.player} ${channelId} ${topic}`)) post(heard, card);
  else if (move.via !== 'chat') post(heard, SEE_ABOVE);
}

function hasPrivateAnswer({ app, move, channelId }: Heard): boolean {
  const own = app.sessions.at(channelId, move.player);
  if (!own && app.outbox.channelOf(dailyId(dayOf(app.now()), move.player)) !== channelId) return false;
  return (
    move.via !== 'chat' ||
    typeof readNumber(move.text) === 'number' ||
    (own !== undefined && !isTalk(own, move, app.now()))
  );
}

/** The channel has no game that this player could answer. */
function withoutGame(heard: Heard, objection?: Objection): void {
  const { app, move, isDirect } = heard;
  if (hasPrivateAnswer(heard)) return postSparingly(heard, 'private', noteFor(heard, WORDS.private));
  if (move.via === 'chat') return;
  if (objection) return postSparingly(heard, 'other', noteFor(heard, wordsFor(objection)));
  postSparingly(heard, 'menu', menuCard({ isDirect, hearsTyping: app.hearsTyping, mayPlayHere: true }));
}

function object(heard: Heard, session: Session, objection: Objection): void {
  const isMeant = heard.move.via !== 'chat';
  const card = noteFor(heard, wordsFor(objection), session.game.audience === 'crowd');
  if (typeof objection === 'string') {
    // A move that an event has yet to catch up with is found in the history.
    if (objection === 'noGame') withoutGame(heard);
    else if (FAULTS.includes(objection) || (isMeant && objection !== 'catchingUp')) post(heard, card);
  } else if ('belongsTo' in objection) withoutGame(heard, objection);
  else if (objection.isUnasked) postSparingly(heard, 'game', card);
  else post(heard, { ...card, reaction: objection.reaction });
}

/** A reply speaks to the bot only if it is to a card that is still open. To any other of the bot's, it is talk. */
function isMeantForBot(app: App, message: GatewayMessageCreateDispatchData, session?: Session): boolean {
  const { referenced_message: replied, guild_id: guildId } = message;
  if (replied?.author.id !== app.transport.botId) return guildId === undefined;
  if (!session) return false;
  return asksFor(replied, session.id) || app.outbox.spotOf(session)?.messageId === replied.id;
}

/** `isNew` is asked only about messages that may matter, so that chat does not push those out of its memory. */
export async function hearChat(
  app: App,
  message: GatewayMessageCreateDispatchData,
  isNew: (id: string) => boolean,
): Promise<void> {
  const typed = moveFrom(app.transport, message);
  if (!typed) return;
  const { channel_id: channelId } = message;
  const session = app.sessions.at(channelId);
  const via = isMeantForBot(app, message, session) ? 'mention' : typed.via;
  const move: Move = { ...typed, via, roles: message.member?.roles };
  const heard = { app, move, channelId, isDirect: message.guild_id === undefined, heardAt: performance.now() };
  if (via === 'chat' && (move.text === '' || (!session && !hasPrivateAnswer(heard)))) return;
  if (!isNew(move.id)) return;

  if (!session) return withoutGame(heard);
  if (move.text === '' && !app.hearsTyping && !heard.isDirect)
    return postSparingly(heard, 'unreadable', noteFor(heard, WORDS.unreadable));
  const outcome = await app.sessions.move(session.key, move, { heardAt: heard.heardAt });
  if (isObjection(outcome)) object(heard, session, outcome);
}
