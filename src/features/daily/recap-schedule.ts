// Posts each server's recap of the daily, once the day has turned.
import { PermissionFlagsBits, SnowflakeUtil } from 'discord.js';
import type { Timer } from '../../platform/clock.ts';
import { withDelivery } from '../../view/card.ts';
import { localize } from '../../view/localize.ts';
import type { Needs } from '../services.ts';
import { claimRecap, recapsDue, type RecapChannel } from '../setup/queries.ts';
import { dayOf, endOfDay } from './game/days.ts';
import { recapCard } from './recap-card.ts';

const { ViewChannel, SendMessages, ReadMessageHistory } = PermissionFlagsBits;

/** What the bot needs in a recap's channel. Without the history, a restart could not tell whether a recap was posted. */
export const RECAP_PERMISSIONS = [ViewChannel, SendMessages, ReadMessageHistory];

/** Recaps wait this long, since a win from the day's last moment may still be on its way into the database. */
const AFTER_MIDNIGHT_MS = 3000;
/** How often the bot looks again, for a server that was unavailable or has only just let it post. */
const CHECK_EVERY_MS = 60_000;
/** All servers' days turn together, and their recaps must not use up the requests that games need. */
const BETWEEN_RECAPS_MS = 100;
const GIVE_UP_AFTER_MS = 12 * 3_600_000;

interface RecapSchedule {
  /** Posts the recaps that are due now, and from then on checks by itself. */
  check: () => void;
  stop(): void;
}

export function scheduleRecaps(
  needs: Needs<'store' | 'engine' | 'names' | 'languages' | 'channels' | 'clock' | 'monitor'>,
  isAvailable: (guildId: string) => boolean,
): RecapSchedule {
  const { store, engine, names, languages, channels, clock, monitor } = needs;
  let timer: Timer | undefined;
  let posting = Promise.resolve();
  let isStopped = false;
  const today = (): number => dayOf(clock.now() - AFTER_MIDNIGHT_MS);

  function post(due: RecapChannel, day: number): Promise<void> {
    const { guild_id: guildId, channel_id: channelId } = due;
    // Base 36 keeps this within the 25 characters of a nonce.
    const id = `recap.${day.toString(36)}.${BigInt(guildId).toString(36)}`;
    const after = String(SnowflakeUtil.generate({ timestamp: clock.now() - CHECK_EVERY_MS }));
    return engine.announce(guildId, id, async (db) => {
      const card = (await claimRecap(db, due, day)) ? await recapCard(db, names, guildId, day) : undefined;
      if (!card) return undefined;
      // `ephemeral` keeps the card apart from the channel's game: it replaces no card, and keeps its own button.
      const recap = withDelivery(card, { ephemeral: true, durable: true });
      return {
        id,
        card: localize(recap, languages.ofServer(guildId) ?? due.language),
        sessionId: '',
        channelId,
        placement: 'channel',
        after,
        since: clock.monotonic(),
        giveUpAfterMs: GIVE_UP_AFTER_MS,
        isLowPriority: true,
      };
    });
  }

  async function postDue(): Promise<void> {
    const day = today() - 1;
    for (const due of await store.read((db) => recapsDue(db, day))) {
      // Each request that Discord refuses counts towards an IP ban, so a recap waits for its permissions.
      const hasPermissions = channels.lacks(due.channel_id, RECAP_PERMISSIONS)?.length === 0;
      if (isStopped || !isAvailable(due.guild_id) || !hasPermissions) continue;
      await post(due, day);
      await clock.sleep(BETWEEN_RECAPS_MS);
    }
  }

  function check(): void {
    timer?.cancel();
    if (isStopped) return;
    timer = clock.after(Math.min(endOfDay(today()) + AFTER_MIDNIGHT_MS - clock.now(), CHECK_EVERY_MS), check);
    posting = posting.then(postDue).catch((error: unknown) => monitor.caught('Could not look for recaps', error));
  }

  return {
    check,
    stop() {
      isStopped = true;
      timer?.cancel();
    },
  };
}
