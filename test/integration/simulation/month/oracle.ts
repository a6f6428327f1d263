// What the manual promises for the simulated month: when each piece of work is due, and what must come of it.
import { addDays, HOUR, momentOf, sundayOf, weekdayOf } from './local-time.ts';
import { FACTS } from './servers.ts';

/** A week's board counts this many of a player's days. */
const DAYS_A_WEEK = 5;

/** `dates` are the days of the month, in every server's own zone. The servers were set up at `since`. */
export function createOracle(servers, dates, since) {
  const solves = [];
  const lastChampions = new Map();

  const daysOf = (player, date) =>
    solves.filter((solve) => solve.player === player && sundayOf(solve.date) === sundayOf(date)).length;
  const leaderOf = ({ players }, date) =>
    players.filter((player) => daysOf(player, date) > 0).sort((a, b) => daysOf(b, date) - daysOf(a, date))[0];

  function roleChanges(home, champion) {
    const last = lastChampions.get(home);
    lastChampions.set(home, champion);
    if (!home.role || last === champion) return [];
    return [FACTS.given(home, champion), ...(last ? [FACTS.taken(home, last)] : [])];
  }

  function factsOfRecap(home, date) {
    const solvers = solves.filter((solve) => solve.home === home && solve.date === date).map(({ player }) => player);
    const champion = weekdayOf(date) === 'sunday' && leaderOf(home, date);
    if (!champion) return solvers.length > 0 ? [FACTS.recap(home, date, solvers, [])] : [];
    return [FACTS.recap(home, date, solvers, [champion]), FACTS.title(home, champion), ...roleChanges(home, champion)];
  }

  const recapsOf = (home) =>
    dates.map((date) => ({
      kind: home.role && weekdayOf(date) === 'sunday' ? 'week' : 'recap',
      at: momentOf(addDays(date, 1), home.recapAt, home.zone),
      facts: () => factsOfRecap(home, date),
    }));

  const startsOf = (home, schedule) =>
    dates
      .filter((date) => ['every-day', weekdayOf(date)].includes(schedule.day))
      .map((date) => momentOf(date, schedule.time, home.zone))
      .filter((at) => at > since)
      .slice(0, schedule.once ? 1 : Infinity)
      .map((at) => ({
        kind: 'start',
        at,
        facts: (lateMs) => [lateMs < HOUR ? FACTS.opened(schedule) : FACTS.unstarted(schedule, 'skipped', at)],
      }));

  const work = servers
    .flatMap((home) => [...recapsOf(home), ...home.schedules.flatMap((schedule) => startsOf(home, schedule))])
    .sort((a, b) => a.at - b.at);
  let askedUntil = since;

  return {
    /** The kind and the time of all that falls due. */
    work,

    /** What must come of the work that has fallen due since the last call, if the bot first gets to it at `upAt`. */
    factsUntil(upAt) {
      const due = work.filter(({ at }) => askedUntil < at && at <= upAt);
      askedUntil = upAt;
      return due.flatMap(({ at, facts }) => facts(upAt - at));
    },

    noteSolve: (home, date, player) => void solves.push({ home, date, player }),

    /**
     * Whether the week still has a clear champion if this player solves today's daily. A first guess is worth 19 to 22
     * points, depending on the number, so whoever has the most days that count has the most points.
     */
    keepsWeekClear(home, date, player) {
      const leader = leaderOf(home, date) ?? player;
      return leader === player || daysOf(player, date) + 1 < Math.min(daysOf(leader, date), DAYS_A_WEEK);
    },
  };
}
