// What the commands and buttons of other games need to know of a player's daily.
import type { App } from '../../discord/interactions/command.ts';
import type { Request } from '../../discord/interactions/request.ts';
import type { Session } from '../../engine/session.ts';
import { t, type Line } from '../../view/text.ts';
import { dayOf, nextDailyLine } from './game/daily.ts';
import { dailyId, loadDaily, todayFor } from './storage.ts';

export const todaysDailyKey = ({ player }: Request, app: App): string => dailyId(dayOf(app.now()), player);

/** Today's daily, if the player has begun it and not solved it yet. */
export const openDailyOf = (request: Request, app: App): Promise<Session | undefined> =>
  app.store.read((db) => loadDaily(db, todaysDailyKey(request, app)));

export const spentLines = (day: number): Line[] => [t('daily.spent'), nextDailyLine(day)];

/**
 * Answers a press on a daily that is gone, if the player has had today's and then deleted their data. Any other answer
 * would send them to /daily, which has no game for them. Returns whether it has answered.
 */
export async function tellIfSpent(request: Request, app: App): Promise<boolean> {
  const today = await todayFor(app.store, request.player, app.now());
  if (today.isSpent) request.tell(...spentLines(today.day));
  return today.isSpent;
}
