// Knows which message shows each game's newest card. When a card moves to a new message, the old one loses its buttons.
import { LRUCache } from 'lru-cache';
import { bringBackButton } from '../../engine/buttons.ts';
import { hasChannelRoute, visibilityOf } from '../../engine/placement.ts';
import { policyOf } from '../../engine/policy.ts';
import type { Outgoing } from '../../engine/ports/outbox.ts';
import type { MessageRef, Token } from '../../engine/ports/reply.ts';
import type { Session } from '../../engine/session.ts';
import type { Clock } from '../../platform/clock.ts';
import type { LocalizedCard } from '../../view/card.ts';
import { localize } from '../../view/localize.ts';
import { TOKEN_LIFE_MS } from '../messages/client.ts';
import type { StaleButtons } from './stale-buttons.ts';

/** How long a card is remembered if this process never sees its game end. No game goes longer without a card. */
const KEPT_MS = { ephemeral: TOKEN_LIFE_MS, public: 8 * 86_400_000 };
const SWEEP_EVERY_MS = 60_000;
/** Keeping every game's card would double its memory. A card that is not kept is read back from its message. */
export const MAX_CARDS_KEPT = 300;

type Game = Pick<Outgoing, 'sessionId' | 'channelId' | 'placement'>;

interface Live extends Game {
  message: MessageRef;
  /** When the card was put there, by the monotonic clock. */
  since: number;
  /** The card has buttons, which are to be removed once a newer card is in another message. */
  hasButtons?: boolean;
  /** For a card that another process showed: a message id that is older than the card's own. */
  after?: string;
  /** The game's message must not be used again, whatever the saved session says. `message` is then empty. */
  isAbandoned?: boolean;
}

export interface LiveCards {
  of(sessionId: string): Readonly<Live> | undefined;
  /** Takes the saved session's word for where its card is. */
  adopt(session: Session): void;
  /** `withButtons` is what the message shows, if that has buttons which are to be removed later. */
  noteShown(card: Outgoing, message: MessageRef, how: { isEdit?: boolean; withButtons?: LocalizedCard }): void;
  /** Notes that the game's flash has been replaced by `question`, by a press with this `token` if there was one. */
  noteHidden(sessionId: string, question: LocalizedCard, token?: Token): void;
  /** Makes the game's next card a new message. */
  abandon(game: Game): void;
  forget(sessionId: string): void;
}

export function createLiveCards(staleButtons: Pick<StaleButtons, 'remove'>, clock: Clock): LiveCards {
  const cards = new Map<string, Live>();
  /** What the messages of the most active games show, since an edit has to repeat all of that to remove the buttons. */
  const showing = new LRUCache<string, LocalizedCard>({ max: MAX_CARDS_KEPT });
  clock.every(SWEEP_EVERY_MS, () => {
    for (const [id, { since, placement }] of cards)
      if (clock.monotonic() - since > KEPT_MS[visibilityOf(placement)]) cards.delete(id);
  });

  function set({ sessionId, channelId, placement }: Game, live: Omit<Live, keyof Game | 'since'>): void {
    showing.delete(sessionId);
    cards.set(sessionId, { sessionId, channelId, placement, since: clock.monotonic(), ...live });
  }

  function forget(sessionId: string): void {
    cards.delete(sessionId);
    showing.delete(sessionId);
  }

  function removeButtons(old: Live, newer: MessageRef, { card, isLast, outdatedLine }: Outgoing): void {
    const { sessionId, channelId, placement, message, after } = old;
    // A saved session may have the id of the message that was pressed, and the token of the one that answered it.
    const token = message.token?.value === newer.token?.value ? undefined : message.token;
    const address = { channelId, hasChannelRoute: hasChannelRoute(placement), messageId: message.messageId, token };
    // If the new card is deleted, a player without the bot's commands has only this button to get back into the game.
    const kept = placement === 'ownCardByToken' && !isLast ? [bringBackButton(sessionId)] : [];
    const { buttons } = localize({ lines: [], buttons: kept }, card.language);
    const text = outdatedLine
      ? localize({ title: card.title, lines: [outdatedLine] }, card.language)
      : showing.get(sessionId);
    staleButtons.remove({ address, sessionId, card: text, buttons, after, before: newer.messageId });
  }

  return {
    of: (sessionId) => cards.get(sessionId),
    forget,
    abandon: (game) => set(game, { message: {}, isAbandoned: true }),

    adopt({ id, game, channelId, placement, messageId, token, lastMove }) {
      if (!policyOf(game).hasLiveCard || cards.get(id)?.isAbandoned) return;
      // In a crowd, the last press may have been answered with an ephemeral receipt, and its token leads to that.
      const message = { messageId, token: game.audience === 'crowd' && hasChannelRoute(placement) ? undefined : token };
      set({ sessionId: id, channelId, placement }, { message, hasButtons: true, after: lastMove });
    },

    noteShown(shown, message, { isEdit, withButtons }) {
      const old = cards.get(shown.sessionId);
      const isSame = old?.message.messageId === undefined ? isEdit : old.message.messageId === message.messageId;
      if (old?.hasButtons && !isSame) removeButtons(old, message, shown);
      if (shown.isLast) forget(shown.sessionId);
      // A card without `from` is from before a restart, and so is no running game's newest.
      else if (shown.from) {
        set(shown, { message, hasButtons: withButtons !== undefined });
        showing.set(shown.sessionId, withButtons);
      }
    },

    noteHidden(sessionId, question, token) {
      const live = cards.get(sessionId);
      if (!live) return;
      live.hasButtons = true;
      showing.set(sessionId, question);
      if (token) live.message = { ...live.message, token };
    },
  };
}
