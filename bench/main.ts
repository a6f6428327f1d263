// Runs the scenarios that are named, or all of them, and prints their figures. `npm run bench` starts this with a large
// heap, because the sandbox runs in this process, and a pause to collect its garbage would count as the bot's delay.
import { arch, cpus, totalmem, type } from 'node:os';
import { cleanUp } from './rig/cleanup.ts';
import { formatTable, type Row } from './rig/table.ts';
import { address } from './scenarios/address.ts';
import { buttons } from './scenarios/buttons.ts';
import { capacity } from './scenarios/capacity.ts';
import { clicks } from './scenarios/clicks.ts';
import { daily } from './scenarios/daily.ts';
import { duels } from './scenarios/duels.ts';
import { event } from './scenarios/event.ts';
import { flood } from './scenarios/flood.ts';
import { footprint } from './scenarios/footprint.ts';
import { heap } from './scenarios/heap.ts';
import { processes } from './scenarios/processes.ts';
import { psychic } from './scenarios/psychic.ts';
import { reports } from './scenarios/reports.ts';
import { rounds } from './scenarios/rounds.ts';
import { soak } from './scenarios/soak.ts';
import { starts } from './scenarios/starts.ts';
import { week } from './scenarios/week.ts';

// `soak` and `heap` are last: collecting the messages that they leave in this process would show up in the others' times.
const SCENARIOS = new Map(
  Object.entries({
    footprint,
    starts,
    address,
    rounds,
    buttons,
    capacity,
    processes,
    clicks,
    flood,
    event,
    reports,
    daily,
    duels,
    psychic,
    week,
    soak,
    heap,
  }),
);
/** The scenarios that the name `quick` stands for. They have the headline figures. */
const QUICK = ['footprint', 'starts', 'buttons'];
/** Only to end a hang: `week` needs two thirds of this. */
const SCENARIO_LIMIT_MS = 40 * 60_000;

const rows: Row[] = [];
const failure = (name: string): Row => ({ figure: name, hunch: 'FAILED', met: false });

function hardware(): string {
  const processor = `${cpus().length} × ${cpus()[0]?.model ?? 'unknown CPU'}`;
  return `${processor}, ${Math.round(totalmem() / 2 ** 30)} GB, ${type()} ${arch()}, Node ${process.versions.node}`;
}

async function exit(code: number): Promise<never> {
  await cleanUp();
  process.exit(code);
}

function printReport(): Promise<unknown> {
  const report = `\n${formatTable(rows)}\n\nHardware: ${hardware()}. The run took ${Math.round(process.uptime())} s.\n`;
  return new Promise((resolve) => process.stdout.write(report, resolve));
}

async function run(name: string, scenario: () => Promise<Row[]>): Promise<Row[]> {
  const limit = setTimeout(() => {
    console.error(`${name} did not finish in ${SCENARIO_LIMIT_MS / 60_000} minutes.`);
    // It cannot be stopped and would disturb the rest, so the run ends with the figures that it has.
    rows.push(failure(name));
    void printReport().then(() => exit(1));
  }, SCENARIO_LIMIT_MS);
  const startedAt = performance.now();
  console.error(`${name}…`);
  try {
    return await scenario();
  } catch (error) {
    console.error(error);
    process.exitCode = 1;
    return [failure(name)];
  } finally {
    clearTimeout(limit);
    await cleanUp();
    console.error(`${name} took ${Math.round((performance.now() - startedAt) / 1000)} s`);
  }
}

const wanted = process.argv.slice(2).flatMap((name) => (name === 'quick' ? QUICK : name));
const unknown = wanted.find((name) => !SCENARIOS.has(name));
if (unknown !== undefined) {
  console.error(`There is no scenario "${unknown}". Choose from: quick, ${[...SCENARIOS.keys()].join(', ')}.`);
  process.exit(1);
}
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => void exit(1));
process.on('uncaughtException', (error) => {
  console.error(error);
  void exit(1);
});

for (const [name, scenario] of SCENARIOS) {
  if (wanted.length === 0 || wanted.includes(name)) rows.push(...(await run(name, scenario)));
}
await printReport();
// A failed scenario may have left timers running.
process.exit();
