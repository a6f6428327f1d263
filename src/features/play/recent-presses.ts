// What is remembered of recent presses, so that pressing a button twice does not do its work twice.
import { SnowflakeUtil } from 'discord.js';
import { LRUCache } from 'lru-cache';
import type { Request } from '../../discord/interactions/request.ts';
import type { Reply } from '../../engine/ports/reply.ts';

/** Nobody reads a new question and answers it as fast as this. */
const DOUBLE_CLICK_MS = 400;

export interface RecentPresses {
  /** Whether this press comes too soon after the player's last one in this game. If not, it becomes their last one. */
  isDoubleClick(request: Request, sessionId: string): boolean;
  /** The "Which game?" questions, by their messages' ids. An open one has the reply that asked it, and can edit it. */
  whichGameQuestions: LRUCache<string, Reply | 'answered'>;
  /** The ids of the messages whose "Play in a thread" button has been used. */
  usedThreadButtons: LRUCache<string, true>;
}

export function createRecentPresses(): RecentPresses {
  const lastPressAt = new LRUCache<string, number>({ max: 2000 });
  return {
    whichGameQuestions: new LRUCache({ max: 500 }),
    usedThreadButtons: new LRUCache({ max: 500 }),

    isDoubleClick({ id, player }, sessionId) {
      const [key, at] = [`${sessionId} ${player}`, SnowflakeUtil.timestampFrom(id)];
      const before = lastPressAt.get(key) ?? -Infinity;
      // A press that is ignored is not remembered, or steady quick tapping would never count.
      if (Math.abs(at - before) < DOUBLE_CLICK_MS) return true;
      lastPressAt.set(key, Math.max(at, before));
      return false;
    },
  };
}
