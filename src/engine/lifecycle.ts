// Keeps games going across restarts, deploys and lost connections.
import { setImmediate as yieldToTimers } from 'node:timers/promises';
import { extendDeadline } from './match/deadline.ts';
import { backfills, noteGap, type Match, type Runtime } from './match/match.ts';
import { abandon, applyPending } from './match/pending.ts';
import { adopt, reload } from './match/takeover.ts';
import { finishTasks, runTask } from './match/task.ts';
import type { Matches } from './matches.ts';
import type { DeliveryLog } from './persistence/delivery-log.ts';
import type { GuildFilter } from './persistence/persistence.ts';
import { policyOf } from './policy.ts';
import type { Outgoing } from './ports/outbox.ts';
import type { Session } from './session.ts';

const RESUMED_AT_ONCE = 8;
/** Orphans are looked for several times, since the other process may still be saving what it has just received. */
const PAUSES_BETWEEN_LOOKS_MS = [0, 1000, 1000, 2000, 4000];
/** For a quarter of an hour after a start, the old process of a deploy may still be running. */
const DEPLOY_LOOKS = { count: 30, everyMs: 30_000 };

export interface Lifecycle {
  /**
   * Call this first. It sends the cards that the last process left unfinished, which hides any flash that is still
   * showing, and takes over the saved games. Those stand still until `resume`. Returns how many there are.
   */
  load(isOurs: GuildFilter): Promise<number>;
  /** Call this whenever moves from these servers can arrive again, and Discord will not replay those that were missed. */
  resume(isBack: GuildFilter): Promise<void>;
  /** Sends the cards that another process has left unfinished since `load`, as the old one does in a deploy. */
  recoverDeliveries(isOurs: GuildFilter): Promise<void>;
  /** Takes over the games that another process has saved since `load`. Neither this nor the one above rejects. */
  adoptOrphans(isOurs: GuildFilter): Promise<void>;
  /**
   * During a deploy, the old process may still start scheduled events, and may stop with cards unsent. No interaction
   * tells this process of those, so it keeps looking in the database for a while, and takes them over. Never rejects.
   */
  adoptScheduledWork(isOurs: GuildFilter): Promise<void>;
  /** Reads the games with these keys from the database, whichever process has been running them. */
  reload(keys: string[]): Promise<void>;
  /** The same, but only for games that this process is running. */
  refresh(keys: string[]): Promise<void>;
  /**
   * Gives these games' players their whole time again, after `lostMs` in which their moves arrived late or the clock
   * was wrong. Leave `lostMs` out if moves may have been lost.
   */
  extendDeadlines(isAffected: (session: Session) => boolean, lostMs?: number): void;
  /** Ends the games whose channel or server is gone. */
  abandon(isGone: (session: Session) => boolean): void;
  /** Refuses further input, and waits for `drainOutbox` and for the last writes. */
  close(drainOutbox: () => Promise<void>): Promise<void>;
}

async function reloadMatch(match: Match): Promise<void> {
  await runTask(match, () => reload(match));
}

async function resumeMatch(match: Match): Promise<void> {
  if (backfills(match)) noteGap(match);
  if (match.status.pending) await runTask(match, () => applyPending(match, { isLowPriority: true }));
}

async function adoptOrphan(match: Match, id: string): Promise<void> {
  await runTask(match, async () => {
    if (match.session?.id === id) return;
    await reload(match);
    if (!match.session) return;
    adopt(match, match.session);
    await applyPending(match, { isLowPriority: true });
  });
}

export function createLifecycle(runtime: Runtime, matches: Matches, deliveryLog: DeliveryLog): Lifecycle {
  const { persistence, outbox, clock, monitor } = runtime;

  async function recoverDeliveries(isOurs: GuildFilter): Promise<void> {
    for (const outgoing of await deliveryLog.recover(isOurs)) outbox.post(outgoing);
  }

  async function lookForOrphans(isOurs: GuildFilter): Promise<void> {
    for (const { key, id, revision } of await persistence.list(isOurs)) {
      if (runtime.isClosing) return;
      const running = matches.get(key)?.session;
      if (running?.id !== id) void adoptOrphan(matches.open(key), id);
      // The other process has saved a move, and it may be days until a conflict shows that here. A game with a pausable
      // deadline is left alone, or the process that is about to stop would take over its next round.
      else if (running.revision < revision && policyOf(running.game).deadline === 'fixed')
        void reloadMatch(matches.open(key));
    }
  }

  return {
    async load(isOurs) {
      await recoverDeliveries(isOurs);
      const saved = await persistence.loadAll(isOurs);
      for (const session of saved) adopt(matches.open(session.key), session);
      return saved.length;
    },

    async resume(isBack) {
      const back = matches.where(({ guildId }) => isBack(guildId));
      const waiting = back.filter((match) => !backfills(match) && match.status.pending);
      // A backfill waits for Discord, which must not delay the other games.
      for (const match of back.filter(backfills)) void resumeMatch(match);
      while (waiting.length > 0 && !runtime.isClosing) {
        await Promise.all(waiting.splice(0, RESUMED_AT_ONCE).map(resumeMatch));
        await yieldToTimers();
      }
    },

    recoverDeliveries: (isOurs) =>
      recoverDeliveries(isOurs).catch((error: unknown) => monitor.caught('Could not look for unsent cards', error)),

    async adoptOrphans(isOurs) {
      for (const ms of PAUSES_BETWEEN_LOOKS_MS) {
        await clock.sleep(ms);
        if (runtime.isClosing) return;
        await lookForOrphans(isOurs).catch((error: unknown) => monitor.caught('Could not look for saved games', error));
      }
    },

    async adoptScheduledWork(isOurs) {
      const seen = new Set<string>();
      // A card that is seen for the first time is most likely being sent, and a flash may be meant to stay.
      function isLeft({ id, card }: Outgoing): boolean {
        const wasSeen = seen.has(id);
        seen.add(id);
        return wasSeen && !card.delivery.flash;
      }
      for (let looks = 0; looks < DEPLOY_LOOKS.count; looks++) {
        await clock.sleep(DEPLOY_LOOKS.everyMs);
        if (runtime.isClosing) return;
        try {
          for (const outgoing of await deliveryLog.recover(isOurs, isLeft)) outbox.post(outgoing);
          await lookForOrphans(isOurs);
        } catch (error) {
          monitor.caught('Could not look for unfinished work', error);
        }
      }
    },

    async reload(keys) {
      await Promise.all(keys.map((key) => reloadMatch(matches.open(key))));
    },

    async refresh(keys) {
      await Promise.all(keys.flatMap((key) => matches.get(key) ?? []).map(reloadMatch));
    },

    extendDeadlines(isAffected, lostMs) {
      for (const match of matches.where(isAffected)) extendDeadline(match, lostMs);
    },

    abandon: (isGone) => matches.where(isGone).forEach(abandon),

    async close(drainOutbox) {
      runtime.isClosing = true;
      const finishAllTasks = (): Promise<unknown> => Promise.all(matches.all().map(finishTasks));
      // Flashes are hidden at once, even if the database hangs. The second drain is for what those last tasks post.
      await Promise.all([drainOutbox(), finishAllTasks()]);
      await drainOutbox();
      await Promise.all([finishAllTasks(), deliveryLog.close()]);
    },
  };
}
