// Adds to a daily's win what its rules cannot know: the player's skill, and their rank in the server so far.
import type { HookNeeds, Session } from '../../engine/session.ts';
import { skillLine } from '../../games/guess/rules.ts';
import { isRemovedByIdOrPseudonym } from '../../store/queries/board-removals.ts';
import type { Store } from '../../store/store.ts';
import { withLines } from '../../view/card.ts';
import { t, type Line } from '../../view/text.ts';
import { reviewOf } from '../skill/lie-review.ts';
import { daily, type DailyStep, type DailyWin } from './game/daily.ts';
import { rankedSkill } from './game/points.ts';
import { rankAmongOthers } from './server-queries.ts';

/**
 * The line with the player's rank among those who have solved the daily in its `server`. There is no line if the daily
 * counts for no server, or if a moderator has removed the player from that server's boards.
 */
export async function rankLines(
  store: Store,
  player_id: string,
  { day, server: guild_id, tries, cost }: DailyWin & { day: number; server: string },
): Promise<Line[]> {
  if (guild_id === '') return [];
  return store.read(async (db) => {
    if (await isRemovedByIdOrPseudonym(db, store, { guild_id, player_id })) return [];
    const { place, players } = await rankAmongOthers(db, {
      day,
      guild_id,
      player_id,
      tries,
      skill: rankedSkill({ cost }),
    });
    return [t('daily.place', { place, players })];
  });
}

export async function withSkillAndRank(step: DailyStep, before: Session, { store }: HookNeeds): Promise<DailyStep> {
  const [result] = step.results ?? [];
  if (!result || !step.report) return step;
  const reviewed = await reviewOf(result);
  const win = { ...step.report, skill: reviewed?.skill, cost: reviewed && reviewed.deserved - reviewed.ideal };
  const { day, server } = daily.state.parse(before.state);
  const lines = [
    ...(reviewed ? [skillLine(reviewed.skill)] : []),
    ...(await rankLines(store, before.owner, { ...win, day, server })),
  ];
  const cards = step.cards.map((card) => withLines(card, ...lines));
  return { ...step, cards, report: win, results: [{ ...result, percent: win.skill }] };
}
