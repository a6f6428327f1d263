import { arch, cpus, totalmem, type } from 'node:os';
import { cleanUp } from './rig/cleanup.ts';
import { formatTable, type Row } from './rig/table.ts';
import { clicks } from './scenarios/clicks.ts';
import { event } from './scenarios/event.ts';
import { flood } from './scenarios/flood.ts';
import { heap } from './scenarios/heap.ts';
import { reports } from './scenarios/reports.ts';
import { rounds } from './scenarios/rounds.ts';
import { starts } from './scenarios/starts.ts';

// `heap` is last: collecting the messages that it leaves in this process would show up in the others' times.
const SCENARIOS = new Map(Object.entries({ starts, rounds, clicks, flood, event, reports, heap }));
const SCENARIO_LIMIT_MS = 8 * 60_000;

function hardware(): string {
  const processor = `${cpus().length} × ${cpus()[0]?.model ?? 'unknown CPU'}`;
  return `${processor}, ${Math.round(totalmem() / 2 ** 30)} GB, ${type()} ${arch()}, Node ${process.versions.node}`;
}

async function exit(code: number): Promise<never> {
  await cleanUp();
  process.exit(code);
}

async function run(name: string, scenario: () => Promise<Row[]>): Promise<Row[]> {
  const limit = setTimeout(() => {
    console.error(`${name} did not finish in ${SCENARIO_LIMIT_MS / 60_000} minutes.`);
    void exit(1);
  }, SCENARIO_LIMIT_MS);
  const startedAt = performance.now();
  console.error(`${name}…`);
  try {
    return await scenario();
  } catch (error) {
    console.error(error);
    process.exitCode = 1;
    return [{ figure: name, hunch: 'FAILED', met: false }];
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

const rows: Row[] = [];
for (const [name, scenario] of SCENARIOS) {
  if (wanted.length === 0 || wanted.includes(name)) rows.push(...(await run(name, scenario)));
}
const report = `\n${formatTable(rows)}\n\nHardware: ${hardware()}. The run took ${Math.round(process.uptime())} s.\n`;
// A failed scenario may have left timers running.
process.stdout.write(report, () => process.exit());
