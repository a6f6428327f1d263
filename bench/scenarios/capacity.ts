// How many games of /memory by button one core carries, and what becomes of twice as many.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { cleanUp, defer } from '../rig/cleanup.ts';
import { playCrowd, ROUND_MS, type Crowd } from '../rig/crowd.ts';
import { overrunMs } from '../rig/flashes.ts';
import { countRows } from '../rig/records.ts';
import { percentile } from '../rig/samples.ts';
import { missedDeadlines, openStage } from '../rig/stage.ts';
import { amount, ms, type Row } from '../rig/table.ts';

const LAST_CORE = availableParallelism() - 1;
const FIRST_GAMES = 600;
const MORE_GAMES = 200;
/** A real crowd builds up, and does not meet a bot whose code Node has not compiled yet. */
const STARTS_WITHIN_MS = 3 * ROUND_MS;
const MAX_OVERRUN_MS = 250;
const MAX_LATE_MS = 1000;
/** The longest that any one flash may overrun on an overloaded bot. */
const WORST_OVERRUN_MS = 1000;

/** Keeps all of a process's threads on these cores, which are given as in `1-3`. */
const pin = (pid: number, cores: string): unknown =>
  execFileSync('taskset', ['--all-tasks', '--cpu-list', '--pid', cores, String(pid)]);

type Run = Crowd & { unanswered: number };

async function playOnFirstCore(games: number): Promise<Run> {
  const stage = await openStage('hunch', { channels: games, sandbox: { logRequests: false } });
  pin(stage.bot.pid, '0');
  pin(process.pid, `1-${LAST_CORE}`);
  defer(() => pin(process.pid, `0-${LAST_CORE}`));
  const crowd = await playCrowd(stage, STARTS_WITHIN_MS);
  await stage.finish('missed deadline');
  assert.equal(await countRows(stage.databaseUrl, 'results'), games, 'Not every game was saved.');
  // A sandbox keeps all of its messages, which would slow down the garbage collector in the next run.
  await cleanUp();
  return { ...crowd, unanswered: missedDeadlines(stage) };
}

/** An overloaded bot still hides on time, so the overrun alone would not show that its limit has been passed. */
const isCarried = ({ timesUp, lateMs, refusals, unanswered }: Run): boolean =>
  overrunMs(timesUp) < MAX_OVERRUN_MS && percentile(lateMs, 99) < MAX_LATE_MS && refusals + unanswered === 0;

const summaryOf = (games: number, crowd: Run): Row => ({
  figure: `${amount(games)} games on one core: p99 overrun, p99 late, refusals, presses repeated, unanswered, CPU a round`,
  hunch: [
    ms(overrunMs(crowd.timesUp)),
    ms(percentile(crowd.lateMs, 99)),
    crowd.refusals,
    crowd.repeatedPresses,
    crowd.unanswered,
    ms(crowd.cpuMsARound, 2),
  ].join(', '),
});

export async function capacity(): Promise<Row[]> {
  assert(process.platform === 'linux' && LAST_CORE > 0, 'This scenario needs Linux and two cores.');
  const rows: Row[] = [];
  let carried = 0;
  for (let games = FIRST_GAMES; ; games += MORE_GAMES) {
    const crowd = await playOnFirstCore(games);
    rows.push(summaryOf(games, crowd));
    if (!isCarried(crowd)) break;
    carried = games;
  }
  assert(carried > 0, `One core does not carry ${FIRST_GAMES} games.`);

  const overload = await playOnFirstCore(2 * carried);
  const worst = overrunMs(overload.timesUp, 100);
  return [
    ...rows,
    { figure: 'Games by button that one core carries', hunch: amount(carried) },
    summaryOf(2 * carried, overload),
    {
      figure: 'Twice as many: worst overrun',
      hunch: ms(worst),
      target: `≤ ${ms(WORST_OVERRUN_MS)}`,
      met: worst <= WORST_OVERRUN_MS,
    },
  ];
}
