// Handles /daily, and the Share and Review buttons on a daily that has been won.
import * as z from 'zod';
import { FORCED_EPHEMERAL } from '../../discord/interactions/permissions.ts';
import type { Request } from '../../discord/interactions/request.ts';
import { withTitle } from '../../engine/cards/standard-parts.ts';
import { isBusy } from '../../engine/match/start.ts';
import type { Start } from '../../engine/origin.ts';
import { serverOf } from '../../engine/persistence/credit.ts';
import { ANSWERS_KEPT } from '../../games/guess/liar.ts';
import { USUAL_RANGE } from '../../games/guess/rules.ts';
import { endOfDay } from '../../platform/calendar.ts';
import { parseStored } from '../../store/json.ts';
import { resultOf } from '../../store/queries/results.ts';
import { withLines } from '../../view/card.ts';
import { withNames } from '../../view/players.ts';
import { t } from '../../view/text.ts';
import { concludeFor, type ButtonNeeds } from '../play/buttons.ts';
import type { Needs } from '../services.ts';
import { lieReviewCard, NO_REVIEW, prepareReview } from '../skill/lie-review.ts';
import { showWithPicture } from '../with-picture.ts';
import { queuedReport, withStore } from '../with-store.ts';
import { creditWin } from './credit.ts';
import { rankLines } from './ending.ts';
import { sharedCard, solvedCard, spentLines } from './game/cards.ts';
import { daily, resultIdOf } from './game/daily.ts';
import { dailyPlugin } from './plugin.ts';
import { setShared } from './saved-game.ts';
import { mayCountFor } from './server-queries.ts';
import { NO_CHANNEL, dailyId } from './storage.ts';
import { openToday, todayFor, type Today } from './today.ts';

/** What the engine needs to start a day's game, or to show it again if it is running. The game counts for `server`. */
export const dailyStart = (
  { day, zone }: Today,
  server: string,
  by: Pick<Start, 'owner' | 'interactionId' | 'reply' | 'language'>,
): Start => ({
  ...NO_CHANNEL,
  ...by,
  game: dailyPlugin,
  options: daily.options.parse({ day, zone, midnight: endOfDay(day, zone), server }),
  id: dailyId(day, by.owner),
});

/** Returns today's daily if it is still to be played. Otherwise it tells the player how things stand. */
async function unfinishedToday(
  request: Request,
  needs: Needs<'store' | 'names' | 'clock' | 'monitor'>,
): Promise<Today | undefined> {
  const { store, clock } = needs;
  const today = await withStore(request, needs, () => openToday(store, request.player, serverOf(request), clock.now()));
  if (today?.solved) {
    const { solved } = today;
    const rank = await withStore(request, needs, () => rankLines(store, request.player, solved));
    const card = withTitle(withLines(solvedCard(solved, today.nextAt), ...(rank ?? [])), dailyPlugin, request.player);
    void request.reply.show(withNames(card, needs.names.cachedIn(request.guildId)), 'ephemeral');
  } else if (today?.isSpent) request.tell(...spentLines(today.nextAt));
  else return today;
  return undefined;
}

export async function playDaily(request: Request, needs: ButtonNeeds & Needs<'names' | 'clock'>): Promise<void> {
  const today = await unfinishedToday(request, needs);
  if (!today) return;
  prepareReview(USUAL_RANGE);
  const { player: owner, id: interactionId, reply, language } = request;
  const start = dailyStart(today, serverOf(request), { owner, interactionId, reply, language });
  const started = await needs.engine.start(start);
  // The start also fails if the daily has been won or deleted since the check above. A second check tells the player
  // so.
  if (started === 'notSaved' && !(await unfinishedToday(request, needs))) return;
  await concludeFor(request, needs, start.id, isBusy(started) ? 'broken' : started);
}

/** Posts a won daily for everyone to see, at most once in each channel. */
export async function shareDaily(
  request: Request,
  needs: Needs<'store' | 'names' | 'painter' | 'clock' | 'monitor'>,
  day: number,
): Promise<void> {
  const { player, channelId, guildId, reply } = request;
  const { store, names, clock } = needs;
  if (!request.mayWrite) return request.conclude('mayNotWrite');
  if (reply.isForcedEphemeral) return request.tell(FORCED_EPHEMERAL);
  const share = { player, day, channelId };

  await withStore(request, needs, async () => {
    const solved = await store.write(async (db) => {
      const win = await setShared(db, share, true);
      const [guild_id, now] = [serverOf(request), clock.now()];
      // Sharing makes the win count for this server too, unless its day is over there.
      if (typeof win === 'object' && (await mayCountFor(db, guild_id, day, now)))
        await creditWin(db, needs, { day, guild_id, player_id: player, played_at: now }, win);
      return win;
    });
    if (solved === 'unchanged') return request.tell(t('daily.sharedAlready'));
    if (solved === undefined) {
      const today = await todayFor(store, player, serverOf(request), clock.now());
      return request.tell(...(today.isSpent ? spentLines(today.nextAt) : [t('daily.over')]));
    }

    const card = sharedCard(solved, { named: player, name: names.cachedIn(guildId)(player) });
    // A reply that has been deferred is ephemeral, so the share is taken back and the player is asked to try again. A
    // card that Discord has not confirmed may have been posted, so it counts as shown.
    const isShown =
      reply.canBePublic() && ((await showWithPicture(request, needs, card, 'public')) ?? reply.status() === 'unsure');
    if (isShown) return;
    await store.write((db) => setShared(db, share, false));
    request.tell(t('daily.tooSlow'));
  });
}

export async function reviewDaily(
  request: Request,
  needs: Needs<'store' | 'names' | 'painter' | 'reports' | 'monitor'>,
  day: number,
): Promise<void> {
  const { player, guildId } = request;
  const found = await queuedReport(request, needs, async () => ({
    row: await needs.store.read((db) => resultOf(db, resultIdOf(day), player)),
  }));
  if (!found) return;
  if (!found.row) return request.tell(t('review.gone'));
  const result = { ...found.row, player, detail: parseStored(z.unknown(), found.row.detail ?? '') };
  const card = await lieReviewCard(result, dailyPlugin.colour);
  if (!card) return request.tell(result.score > ANSWERS_KEPT ? NO_REVIEW : t('review.tooOld'));
  const titled = withNames(withTitle(card, dailyPlugin, player), needs.names.cachedIn(guildId));
  await showWithPicture(request, needs, titled, 'ephemeral');
}
