// Decides what comes of a message that someone has typed: a move, a notice, the menu, or nothing. Only someone who has
// addressed the bot, or who plainly meant to play, gets an answer.
import type { APIMessage, GatewayMessageCreateDispatchData } from 'discord.js';
import { LRUCache } from 'lru-cache';
import { displayName } from '../../discord/messages/display-name.ts';
import { buttonsOn, isOwnMessage, sessionIdOn } from '../../discord/messages/own-message.ts';
import { moveFrom } from '../../discord/messages/typed.ts';
import { isSmallTalk } from '../../engine/advance.ts';
import { isRejection, rejectionText, type RejectionReason } from '../../engine/rejections.ts';
import { ownerOf, type Session } from '../../engine/session.ts';
import { playersIn } from '../../games/game.ts';
import { ENGLISH } from '../../i18n/languages.ts';
import { readNumber } from '../../i18n/typed/number.ts';
import { withDelivery } from '../../view/card.ts';
import { t, type Span } from '../../view/text.ts';
import { menuCard } from '../help/menu.ts';
import type { Needs } from '../services.ts';
import { createChatNotices, noticeCard, type NoticeAddress } from './chat-notices.ts';

type ChatNeeds = Needs<
  'engine' | 'outbox' | 'channels' | 'names' | 'languages' | 'clock' | 'monitor' | 'botId' | 'hasMessageContent'
>;

/** A resumed connection replays its last events, so the ids of this many messages that mattered are remembered. */
const REMEMBERED_MESSAGES = 2000;

/** These are said even in answer to plain chat, since they have cost a move that was meant. */
const BOT_FAULTS: RejectionReason[] = ['notSaved', 'unconfirmed', 'flooded', 'noHistoryAccess', 'gameThrew', 'broken'];

interface Typed extends NoticeAddress {
  isDm: boolean;
  /** The message is a reply to the card of the channel's game. */
  isReplyToGame: boolean;
}

/** Whether a message of the bot's is a game's last card, which can be told by its Play again or Share button. */
function isFinishedCard(message: APIMessage): boolean {
  const names = buttonsOn(message).map(({ name }) => name);
  return (names.includes('start') || names.includes('daily-share')) && !names.includes('menu');
}

export function createChatHandler(needs: ChatNeeds): (message: GatewayMessageCreateDispatchData) => Promise<void> {
  const { engine, outbox, names, languages, clock, monitor, botId, hasMessageContent } = needs;
  const notices = createChatNotices(needs);
  const seen = new LRUCache<string, true>({ max: REMEMBERED_MESSAGES });

  const notify = (typed: Typed, topic: string, words: Span | Span[]): void =>
    notices.postSparingly(typed, topic, noticeCard(words, typed.move.player));

  /** Undefined if no person has typed the message. */
  function read(message: GatewayMessageCreateDispatchData, session?: Session): Typed | undefined {
    const move = moveFrom(needs, message);
    if (!move) return undefined;
    const { guild_id: guildId, channel_id: channelId, referenced_message: replied } = message;
    const isReplyToGame =
      session !== undefined &&
      isOwnMessage(replied, botId) &&
      (sessionIdOn(replied, botId) === session.id || outbox.liveCardOf(session)?.messageId === replied.id);
    const isDm = guildId === undefined;
    const isAddressed = isReplyToGame || (isDm && !(replied && isFinishedCard(replied)));
    return {
      move: { ...move, via: isAddressed ? 'mention' : move.via, roles: message.member?.roles },
      channelId,
      isDm,
      isReplyToGame,
      // Discord gives no language with a message, so what the bot last saw of its author stands in.
      language:
        languages.ofServer(guildId ?? '') ??
        languages.ofPlayer(move.player) ??
        (engine.privateGame(channelId, move.player) ?? session)?.language ??
        ENGLISH.code,
      receivedAt: clock.monotonic(),
    };
  }

  /** Nobody has asked this player for an answer, so a number is read as strictly as in a crowd. */
  const readsAsAnswer = ({ move, language }: Typed, session?: Session): boolean =>
    typeof readNumber(move.text, { language, isCrowd: true }) === 'number' ||
    (session !== undefined && !isSmallTalk(session, { ...move, via: 'chat' }, clock.now()));

  /** Whether the message looks like an answer to a game on an ephemeral card, which typing does not reach. */
  function isForPrivateGame(typed: Typed): boolean {
    const { move, channelId } = typed;
    const own = engine.privateGame(channelId, move.player);
    const hasCardHere = own ?? engine.onDemandKeysOf(move.player).some((key) => outbox.channelOf(key) === channelId);
    return Boolean(hasCardHere) && readsAsAnswer(typed, own);
  }

  /** Why a reply to one of the bot's cards cannot count: that game is played by buttons, or it is over. */
  function whyReplyFails(
    typed: Typed,
    card: APIMessage | null | undefined,
    session?: Session,
  ): RejectionReason | undefined {
    if (!isOwnMessage(card, botId)) return undefined;
    const { move, channelId } = typed;
    const sessionId = sessionIdOn(card, botId);
    const itsGame = sessionId === undefined ? undefined : engine.gameById(channelId, move.player, sessionId);
    if (itsGame) {
      const meansToPlay = playersIn(itsGame.state).includes(move.player) || readsAsAnswer(typed);
      return itsGame !== session && meansToPlay ? 'byButtons' : undefined;
    }
    const isOver = sessionId !== undefined || (!session && isFinishedCard(card));
    return isOver && readsAsAnswer(typed, session) ? 'over' : undefined;
  }

  /** The channel has no game that this player could answer. `othersGame` is the one that someone else is playing. */
  function explainNoGame(typed: Typed, othersGame?: Session): void {
    const { move, channelId, isDm, isReplyToGame } = typed;
    if (isForPrivateGame(typed)) return notify(typed, 'private', t('chat.private'));
    if (move.via === 'chat') return;
    if (readsAsAnswer(typed) && engine.ownCardGames(channelId, move.player).length > 0)
      return notify(typed, 'buttons', rejectionText('byButtons'));
    if (othersGame && (isReplyToGame || readsAsAnswer(typed, othersGame)))
      return notify(typed, 'theirs', rejectionText({ belongsTo: ownerOf(othersGame) }));
    notices.postSparingly(typed, 'menu', menuCard({ isDirect: isDm, hasMessageContent, mayPlayHere: true }));
  }

  function explainRejection(typed: Typed, session: Session, reason: RejectionReason): void {
    const { player, via } = typed.move;
    const inGame = { ...typed, language: session.language };
    const card = noticeCard(rejectionText(reason), session.game.audience === 'crowd' ? player : undefined);
    if (typeof reason === 'string') {
      if (reason === 'noGame') explainNoGame(typed);
      else if (reason === 'postponed') notices.postSparingly(inGame, reason, card);
      else if (BOT_FAULTS.includes(reason) || via !== 'chat') notices.post(inGame, card);
    } else if ('belongsTo' in reason) explainNoGame(typed, session);
    else if (reason.isUnasked) notices.postSparingly(inGame, 'game', card);
    else notices.post(inGame, withDelivery(card, { reaction: reason.reaction }));
  }

  return async (message) => {
    const session = engine.channelGame(message.channel_id);
    const typed = read(message, session);
    if (!typed) return;
    const { move, channelId, isDm, receivedAt } = typed;
    const replyFails = whyReplyFails(typed, message.referenced_message, session);
    // Most of a server's messages end here, before anything is remembered of them.
    if (!replyFails && move.via === 'chat' && (move.text === '' || (!session && !isForPrivateGame(typed)))) return;

    if (seen.has(move.id)) return;
    seen.set(move.id, true);
    if (monitor.log.isLevelEnabled('debug'))
      monitor.log.debug(
        { id: move.id, channel: channelId, via: move.via, game: session?.game.kind },
        'Heard a message',
      );
    names.see(message.guild_id ?? '', move.player, displayName(message.author, message.member?.nick), !isDm);

    if (replyFails) return notify({ ...typed, move: { ...move, via: 'mention' } }, 'reply', rejectionText(replyFails));
    if (!session) return explainNoGame(typed);
    if (move.text === '' && !hasMessageContent && !isDm) return notify(typed, 'unreadable', t('chat.unreadable'));
    const outcome = await engine.move(session.key, move, { receivedAt });
    if (isRejection(outcome)) explainRejection(typed, session, outcome);
  };
}
