// Where each game's newest card is. The card that it supersedes is handed on to be tidied.
import { bringBackButton } from '../../engine/buttons.ts';
import { policyOf } from '../../engine/policy.ts';
import type { MessageRef } from '../../engine/ports/reply.ts';
import type { Session } from '../../engine/session.ts';
import { localize } from '../../view/localize.ts';
import { t } from '../../view/text.ts';
import { TOKEN_LIFE_MS, traitsOf, type Queued, type Target } from '../transport.ts';
import type { Chore } from './stale-buttons.ts';

/** Longer than any game goes without a card. It is for those whose end this process never sees, like a daily's. */
const KEPT_MS = { player: TOKEN_LIFE_MS, channel: 8 * 86_400_000 };

interface Live extends Target, Pick<Queued, 'seenBy'> {
  /** It has buttons, which may be taken off. */
  needsTidying: boolean;
  /** Of a card that another process showed: it came after this id. */
  after?: string;
  /** Its message is not to be used again, whatever is saved of it. */
  isLeft?: boolean;
  since: number;
}

export interface Shown extends MessageRef {
  isEdit?: boolean;
  needsTidying: boolean;
}

export interface LiveCards {
  of(sessionId: string): Readonly<Live> | undefined;
  adopt(session: Session): void;
  shown(outgoing: Queued, shown: Shown): void;
  /** Its numbers have become its question. */
  asked(sessionId: string, token: MessageRef['token']): void;
  leave(outgoing: Queued): void;
  forget(sessionId: string): void;
}

export function createLiveCards(tidy: (chore: Chore) => void): LiveCards {
  const cards = new Map<string, Live>();
  setInterval(() => {
    for (const [id, { since, seenBy }] of cards) if (performance.now() - since > KEPT_MS[seenBy]) cards.delete(id);
  }, 60_000).unref();

  return {
    of: (sessionId) => cards.get(sessionId),
    forget: (sessionId) => void cards.delete(sessionId),

    leave({ sessionId, channelId, seenBy, reach }) {
      cards.set(sessionId, { channelId, seenBy, reach, needsTidying: false, isLeft: true, since: performance.now() });
    },

    adopt({ id, game, channelId, placement, messageId, token, lastMove }) {
      const { seenBy, reach } = traitsOf(placement);
      if (!policyOf(game).hasLiveCard || cards.get(id)?.isLeft) return;
      // One of a crowd may have got a private receipt in place of the card.
      const messageRef = { messageId, token: game.audience !== 'crowd' || reach === 'tokens' ? token : undefined };
      cards.set(id, {
        ...messageRef,
        channelId,
        seenBy,
        reach,
        needsTidying: true,
        after: lastMove,
        since: performance.now(),
      });
    },

    shown({ sessionId, channelId, holds, seenBy, reach, isLast, from, card }, { isEdit, ...shown }) {
      const before = cards.get(sessionId);
      const isSame = before?.messageId === undefined ? isEdit : before.messageId === shown.messageId;
      // What was saved of a press may name the card that was pressed, and the token of the one that answered it.
      const token = before?.token?.value === shown.token?.value ? undefined : before?.token;
      // If the new card is deleted, a friend without commands has only this way back into a game that lasts for days.
      const keepsWayBack = holds === 'card' && seenBy === 'channel' && reach === 'tokens' && !isLast;
      const wayBack = bringBackButton(sessionId, t('button.showNewest'));
      const buttons = keepsWayBack ? localize({ lines: [], buttons: [wayBack] }, card.language).buttons : [];
      if (before?.needsTidying && !isSame) tidy({ ...before, token, sessionId, buttons, before: shown.messageId });
      // A card from before a restart is no running game's newest.
      if (isLast) cards.delete(sessionId);
      else if (from) cards.set(sessionId, { ...shown, channelId, seenBy, reach, since: performance.now() });
    },

    asked(sessionId, token) {
      const live = cards.get(sessionId);
      if (live) Object.assign(live, { needsTidying: true, token: token ?? live.token });
    },
  };
}
