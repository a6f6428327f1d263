// Posts each server's recap of the daily, once the day has turned.
import { setTimeout as sleep } from 'node:timers/promises';
import { SnowflakeUtil } from 'discord.js';
import type { App } from '../../discord/interactions/command.ts';
import { FOR_RECAPS } from '../../discord/interactions/permissions.ts';
import { localize } from '../../view/localize.ts';
import { claimRecap, recapsDue, type RecapChannel } from '../setup/queries.ts';
import { dayOf, endOfDay } from './game/daily.ts';
import { recapCard } from './recap-card.ts';

/** A win in the day's last moment may still be on its way into the store. */
const AFTER_MIDNIGHT_MS = 3000;
/** For a server that was out of reach, or has only now let the bot post. */
const LOOK_EVERY_MS = 60_000;
/** All servers' days turn together, and their recaps must not use up the requests that games need. */
const BETWEEN_RECAPS_MS = 100;
const GIVE_UP_AFTER_MS = 12 * 3_600_000;

interface Recaps {
  /** Looks now for recaps that are due, and from then on by itself. */
  look: () => void;
  stop(): void;
}

export function postRecaps(app: App, isUp: (guildId: string) => boolean): Recaps {
  const { store, engine, names, languages, channels, monitor, now } = app;
  let timer: NodeJS.Timeout | undefined;
  let looking = Promise.resolve();
  let isStopped = false;
  const today = (): number => dayOf(now() - AFTER_MIDNIGHT_MS);

  function post(due: RecapChannel, day: number): Promise<void> {
    const { guild_id: guildId, channel_id: channelId } = due;
    // Base 36, since a nonce has room for 25 characters.
    const id = `recap.${day.toString(36)}.${BigInt(guildId).toString(36)}`;
    const after = String(SnowflakeUtil.generate({ timestamp: now() - LOOK_EVERY_MS }));
    return engine.announce(guildId, id, async (db) => {
      const card = (await claimRecap(db, due, day)) ? await recapCard(db, names, guildId, day) : undefined;
      const address = { id, sessionId: '', channelId, placement: 'channel' as const, after, isLowPriority: true };
      // As an aside it takes the place of no game's card, and keeps its button.
      return (
        card && {
          ...address,
          card: localize(
            { ...card, delivery: { ephemeral: true, durable: true } },
            languages.ofServer(guildId) ?? due.language,
          ),
          giveUpAfterMs: GIVE_UP_AFTER_MS,
          since: performance.now(),
        }
      );
    });
  }

  async function postDue(): Promise<void> {
    const day = today() - 1;
    for (const due of await store.read((db) => recapsDue(db, day))) {
      // Each refusal counts towards a ban, so a recap waits for its permissions.
      if (isStopped || !isUp(due.guild_id) || channels.lacks(due.channel_id, FOR_RECAPS)?.length !== 0) continue;
      await post(due, day);
      await sleep(BETWEEN_RECAPS_MS);
    }
  }

  function look(): void {
    clearTimeout(timer);
    if (isStopped) return;
    timer = setTimeout(look, Math.min(endOfDay(today()) + AFTER_MIDNIGHT_MS - now(), LOOK_EVERY_MS));
    looking = looking.then(postDue).catch((error: unknown) => monitor.caught('Could not look for recaps', error));
  }

  return {
    look,
    stop() {
      isStopped = true;
      clearTimeout(timer);
    },
  };
}
