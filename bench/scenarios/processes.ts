// What a round of /memory by button costs with two processes on PostgreSQL, against one process on SQLite.
import assert from 'node:assert/strict';
import { playCrowd, ROUND_MS, type Crowd } from '../rig/crowd.ts';
import { overrunMs } from '../rig/flashes.ts';
import { POSTGRES_SKIPPED, POSTGRES_URL, scratchDatabase, serverPid } from '../rig/postgres.ts';
import { countRows } from '../rig/records.ts';
import { openStage, type Stage } from '../rig/stage.ts';
import { amount, ms, type Row } from '../rig/table.ts';
import { cpuMsOf } from '../rig/usage.ts';

/** Two cores carry this many beside PostgreSQL and the sandbox. */
const GAMES = 400;

async function play(stage: Stage): Promise<Crowd> {
  const crowd = await playCrowd(stage, 3 * ROUND_MS);
  await stage.finish();
  assert.equal(await countRows(stage.databaseUrl, 'results'), GAMES, 'Not every game was saved.');
  return crowd;
}

export async function processes(): Promise<Row[]> {
  if (!POSTGRES_URL) return [POSTGRES_SKIPPED];
  const one = await play(await openStage('hunch', { channels: GAMES }));

  const [databaseUrl, server] = [await scratchDatabase(POSTGRES_URL), await serverPid(POSTGRES_URL)];
  const stage = await openStage('hunch', { channels: GAMES, databaseUrl, processes: 2 });
  const serverCpuMs = cpuMsOf(server);
  const two = await play(stage);

  const row = (figure: string, read: (crowd: Crowd) => number, decimals: number): Row => ({
    figure: `Two processes on PostgreSQL, to one on SQLite: ${figure}`,
    hunch: ms(read(two), decimals),
    peer: ms(read(one), decimals),
    ratio: amount(read(two) / read(one), 2),
  });
  return [
    row('p99 overrun', (crowd) => overrunMs(crowd.timesUp), 0),
    row('CPU time a round', (crowd) => crowd.cpuMsARound, 2),
    row('the same in rounds 6 to 9', (crowd) => crowd.warmCpuMsARound, 2),
    { figure: "PostgreSQL's own CPU time a round", hunch: ms((cpuMsOf(server) - serverCpuMs) / two.timesUp.length, 2) },
  ];
}
