import { arch, cpus, totalmem, type } from 'node:os';
import { cleanUp } from './rig/cleanup.ts';
import { formatTable, type Row } from './rig/table.ts';
import { address } from './scenarios/address.ts';
import { buttons } from './scenarios/buttons.ts';
import { clicks } from './scenarios/clicks.ts';
import { daily } from './scenarios/daily.ts';
import { duels } from './scenarios/duels.ts';
import { event } from './scenarios/event.ts';
import { flood } from './scenarios/flood.ts';
import { footprint } from './scenarios/footprint.ts';
import { heap } from './scenarios/heap.ts';
import { psychic } from './scenarios/psychic.ts';
import { reports } from './scenarios/reports.ts';
import { rounds } from './scenarios/rounds.ts';
import { starts } from './scenarios/starts.ts';
import { week } from './scenarios/week.ts';

// `heap` is last: collecting the messages that it leaves in this process would show up in the others' times.
const SCENARIOS = new Map(
  Object.entries({
    footprint,
    starts,
    address,
    rounds,
    buttons,
    clicks,
    flood,
    event,
    reports,
    daily,
    duels,
    psychic,
    week,
    heap,
  }),
);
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

const wanted = process.argv.slice(2);
const unknown = wanted.find((name) => !SCENARIOS.has(name));
if (unknown !== undefined) {
  console.error(`There is no scenario "${unknown}". Choose from: ${[...SCENARIOS.keys()].join(', ')}.`);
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
