import { setImmediate as yieldToTimers } from 'node:timers/promises';
import { allSessions, SET_ASIDE } from '../store/sessions.ts';
import type { Store } from '../store/store.ts';
import { resuming, UNREACHABLE, type Keeper } from './keeper.ts';
import { seated, type Seat } from './seats.ts';

const RESUMED_AT_ONCE = 8;

/** How games pass from one process, or one connection, to the next. */
export interface Handover {
  /** Takes over the saved games of these servers. They stand still until `resume`. */
  load(isOurs: (guildId: string) => boolean): Promise<number>;
  /** Call whenever these servers can be heard again, and nothing that was missed will be replayed. */
  resume(isBack: (guildId: string) => boolean): Promise<void>;
  /** Refuses further input, then waits for `drainScreen` and for the last writes. */
  close(drainScreen: () => Promise<void>): Promise<void>;
}

export function createHandover(keeper: Keeper, store: Store): Handover {
  const { seats } = keeper;
  const settle = (seat: Seat): Promise<unknown> => keeper.run(seat, () => keeper.settle(seat, { unhurried: true }));

  function finishTasks(): Promise<unknown> {
    const busy = [...seats.byKey.values()].filter(({ isRunning }) => isRunning);
    return Promise.all(busy.map((seat) => keeper.run(seat, () => Promise.resolve())));
  }

  return {
    async load(isOurs) {
      await keeper.deliveries.finishLeftovers(isOurs);
      const rows = await store.read(allSessions);
      for (const row of rows.filter(({ key, guild_id }) => !key.startsWith(SET_ASIDE) && isOurs(guild_id))) {
        const seat = seats.at(row.key);
        await keeper.runner.seatSaved(seat, row);
        if (seat.session) seat.owed = resuming('restart');
        else seats.byKey.delete(row.key);
      }
      return seats.byKey.size;
    },

    async resume(isBack) {
      for (const seat of seated(seats, ({ guildId, game }) => game.audience === 'event' && isBack(guildId))) {
        // A new one, so that a catch-up that is under way does not count for this gap too.
        if (seat.owed !== UNREACHABLE) seat.owed = resuming('restart');
        // Catching up waits for Discord, which must not hold up the other games.
        void settle(seat);
      }
      const casual = seated(seats, ({ guildId, game }) => game.audience !== 'event' && isBack(guildId));
      const waiting = casual.filter(({ owed }) => owed);
      while (waiting.length > 0 && !keeper.isClosing()) {
        await Promise.all(waiting.splice(0, RESUMED_AT_ONCE).map(settle));
        await yieldToTimers();
      }
    },

    async close(drainScreen) {
      keeper.stopClocks();
      // The numbers are hidden at once, even if the database hangs. The second drain is for what those tasks post.
      await Promise.all([drainScreen(), finishTasks()]);
      await drainScreen();
      await Promise.all([finishTasks(), keeper.deliveries.flush()]);
    },
  };
}
