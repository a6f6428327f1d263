// What comes of a message that someone typed: a move, a note, the menu, or nothing. A note can only be given in front of
// everyone, so it is for those who spoke to the bot, or plainly meant to play.
import type { APIMessage, GatewayMessageCreateDispatchData } from 'discord.js';
import { LRUCache } from 'lru-cache';
import type { App } from '../../discord/interactions/command.ts';
import { displayName } from '../../discord/messages/display-name.ts';
import { customIdsOn, sessionIdOn } from '../../discord/messages/own-message.ts';
import { moveFrom } from '../../discord/messages/typed.ts';
import { isTalk } from '../../engine/dry-run.ts';
import { isRejection, wordsFor, type RejectionReason } from '../../engine/rejections.ts';
import { starterOf, type Session } from '../../engine/session.ts';
import { playersIn, type Move } from '../../games/game.ts';
import { ENGLISH } from '../../i18n/languages.ts';
import { readNumber } from '../../i18n/typed/number.ts';
import { ephemeralCard, withDelivery, type Card } from '../../view/card.ts';
import { localize } from '../../view/localize.ts';
import { t, type Span } from '../../view/text.ts';
import { dayOf } from '../daily/game/daily.ts';
import { dailyId } from '../daily/storage.ts';
import { menuCard } from '../help/menu.ts';

const NOTE_EVERY_MS = 60_000;
const NOTE_PATIENCE_MS = 60_000;
/** Said even to plain chat, since they cost a move that was meant. */
const FAULTS: RejectionReason[] = ['notSaved', 'unconfirmed', 'flooded', 'noHistoryAccess', 'gameThrew', 'broken'];

interface Heard {
  app: App;
  move: Move;
  channelId: string;
  isDirect: boolean;
  /** For a note, which the whole channel sees. */
  language: string;
  /** To a card that is still open. */
  isReply: boolean;
  receivedAt: number;
}

const notedAt = new LRUCache<string, number>({ max: 5000 });

function isFirstThisMinute(key: string): boolean {
  if (performance.now() - (notedAt.get(key) ?? -Infinity) < NOTE_EVERY_MS) return false;
  notedAt.set(key, performance.now());
  return true;
}

function post({ app, move, channelId, language, receivedAt }: Heard, card: Card): void {
  // Each refusal counts towards a ban.
  if (app.channels.mayPost(channelId) === false) return;
  app.outbox.post({
    id: `note.${BigInt(move.id).toString(36)}`,
    card: localize(card, language),
    sessionId: '',
    channelId,
    placement: 'channel' as const,
    after: move.id,
    reactTo: move.id,
    by: move.player,
    giveUpAfterMs: NOTE_PATIENCE_MS,
    since: performance.now(),
    receivedAt,
  });
}

function noteFor({ move }: Heard, words: Span | Span[], isNamed = true): Card {
  const summary: Span[] = [...(isNamed ? [{ player: move.player }, ' '] : []), words].flat();
  return withDelivery(ephemeralCard(summary), { summary });
}

/** In a minute, whoever speaks to the bot hears each `topic` once, and anyone else gets one note in all. */
function postSparingly(heard: Heard, topic: string, card: Card): void {
  const { move, channelId } = heard;
  if (isFirstThisMinute(move.via === 'chat' ? move.player : `${move.player} ${channelId} ${topic}`)) post(heard, card);
  else if (move.via !== 'chat') post(heard, withDelivery(noteFor(heard, t('chat.again')), { reaction: '👆' }));
}

/** Nobody has asked this player for an answer, so a number is read as strictly as in a crowd. */
const readsAsAnswer = ({ app, move, language }: Heard, session?: Session): boolean =>
  typeof readNumber(move.text, { language, isCrowd: true }) === 'number' ||
  (session !== undefined && !isTalk(session, { ...move, via: 'chat' }, app.now()));

function hasPrivateAnswer(heard: Heard): boolean {
  const { app, move, channelId } = heard;
  const own = app.engine.at(channelId, move.player);
  if (!own && app.outbox.channelOf(dailyId(dayOf(app.now()), move.player)) !== channelId) return false;
  return readsAsAnswer(heard, own);
}

/** The channel has no game that this player could answer. If it has one of someone else's, that is `theirs`. */
function withoutGame(heard: Heard, theirs?: Session): void {
  const { app, move, isDirect, isReply } = heard;
  if (hasPrivateAnswer(heard)) return postSparingly(heard, 'private', noteFor(heard, t('chat.private')));
  if (move.via === 'chat') return;
  if (readsAsAnswer(heard) && app.engine.pairsWith(heard.channelId, move.player).length > 0)
    return postSparingly(heard, 'pair', noteFor(heard, wordsFor('byButtons')));
  if (theirs && (isReply || readsAsAnswer(heard, theirs)))
    return postSparingly(heard, 'theirs', noteFor(heard, wordsFor({ belongsTo: starterOf(theirs) })));
  postSparingly(heard, 'menu', menuCard({ isDirect, hasMessageContent: app.hasMessageContent, mayPlayHere: true }));
}

function object(heard: Heard, session: Session, rejection: RejectionReason): void {
  const isMeant = heard.move.via !== 'chat';
  const inGame = { ...heard, language: session.language };
  const card = noteFor(heard, wordsFor(rejection), session.game.audience === 'crowd');
  if (typeof rejection === 'string') {
    if (rejection === 'noGame') withoutGame(heard);
    else if (rejection === 'postponed') postSparingly(inGame, rejection, card);
    else if (FAULTS.includes(rejection) || isMeant) post(inGame, card);
  } else if ('belongsTo' in rejection) withoutGame(heard, session);
  else if (rejection.isUnasked) postSparingly(inGame, 'game', card);
  else post(inGame, withDelivery(card, { reaction: rejection.reaction }));
}

const isOpenCard = (app: App, message: APIMessage, session?: Session): boolean =>
  session !== undefined &&
  (sessionIdOn(message, app.botId) === session.id || app.outbox.liveCardOf(session)?.messageId === message.id);

function isFinishedCard(message: APIMessage): boolean {
  const actions = customIdsOn(message).map((id) => id.split(':')[0]);
  return (actions.includes('start') || actions.includes('daily-share')) && !actions.includes('menu');
}

/**
 * What to say to a reply to one of the bot's cards that no typed answer reaches: a duel's, or that of a game that is
 * over. Nothing if the message is no such reply, or is only talk about that game.
 */
function rejectionOfReply(
  heard: Heard,
  card: APIMessage | null | undefined,
  session?: Session,
): RejectionReason | undefined {
  const { app, move, channelId } = heard;
  if (card?.author.id !== app.botId) return undefined;
  const sessionId = sessionIdOn(card, app.botId);
  const itsGame = sessionId === undefined ? undefined : app.engine.find(channelId, move.player, { sessionId });
  if (itsGame) {
    const meansToPlay = playersIn(itsGame.state).includes(move.player) || readsAsAnswer(heard);
    return itsGame !== session && meansToPlay ? 'byButtons' : undefined;
  }
  const isOver = sessionId !== undefined || (!session && isFinishedCard(card));
  return isOver && readsAsAnswer(heard, session) ? 'over' : undefined;
}

/** A message has no language, so what the bot last saw of its writer stands in. */
const languageFor = (
  { languages, engine }: App,
  { guild_id, channel_id, author }: GatewayMessageCreateDispatchData,
): string =>
  languages.ofServer(guild_id ?? '') ??
  languages.lastSeen.peek(author.id) ??
  (engine.at(channel_id, author.id) ?? engine.at(channel_id))?.language ??
  ENGLISH.code;

/** `isNew` is asked only about messages that may matter, so that chat does not push those out of its memory. */
export async function handleMessage(
  app: App,
  message: GatewayMessageCreateDispatchData,
  isNew: (id: string) => boolean,
): Promise<void> {
  const typed = moveFrom(app, message);
  if (!typed) return;
  const { channel_id: channelId, referenced_message: replied } = message;
  const session = app.engine.at(channelId);
  const isReply = replied?.author.id === app.botId && isOpenCard(app, replied, session);
  const isDirect = message.guild_id === undefined;
  const via = isReply || (isDirect && !(replied && isFinishedCard(replied))) ? 'mention' : typed.via;
  const move: Move = { ...typed, via, roles: message.member?.roles };
  const heard = {
    app,
    move,
    channelId,
    isDirect,
    isReply,
    language: languageFor(app, message),
    receivedAt: performance.now(),
  };
  const misdirected = rejectionOfReply(heard, replied, session);
  if (!misdirected && via === 'chat' && (move.text === '' || (!session && !hasPrivateAnswer(heard)))) return;
  if (!isNew(move.id)) return;
  if (app.monitor.log.isLevelEnabled('debug'))
    app.monitor.log.debug({ id: move.id, channel: channelId, via, game: session?.game.kind }, 'Heard a message');
  app.names.see(message.guild_id ?? '', move.player, displayName(message.author, message.member?.nick), !isDirect);

  if (misdirected)
    return postSparingly(
      { ...heard, move: { ...move, via: 'mention' } },
      'reply',
      noteFor(heard, wordsFor(misdirected)),
    );
  if (!session) return withoutGame(heard);
  if (move.text === '' && !app.hasMessageContent && !heard.isDirect)
    return postSparingly(heard, 'unreadable', noteFor(heard, t('chat.unreadable')));
  const outcome = await app.engine.move(session.key, move, { receivedAt: heard.receivedAt });
  if (isRejection(outcome)) object(heard, session, outcome);
}
