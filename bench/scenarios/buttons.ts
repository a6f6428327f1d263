// 600 games of /memory are played by button at once, on the floor and then on Hunch.
import assert from 'node:assert/strict';
import { playCrowd } from '../rig/crowd.ts';
import { hideRows, TIMES_THE_FLOOR } from '../rig/flashes.ts';
import { countRows } from '../rig/records.ts';
import { percentile } from '../rig/samples.ts';
import { openStage } from '../rig/stage.ts';
import { amount, ms, type Row } from '../rig/table.ts';

const GAMES = 600;
const MAX_MS_LATER = 100;

export async function buttons(): Promise<Row[]> {
  const floorStage = await openStage('floor', { channels: GAMES });
  const floor = await playCrowd(floorStage);
  await floorStage.finish();

  const stage = await openStage('hunch', { channels: GAMES });
  const before = stage.discord.requests.length;
  const hunch = await playCrowd(stage);
  await stage.finish();
  assert.equal(await countRows(stage.databaseUrl, 'results'), GAMES, 'Not every game was saved.');

  const requests = stage.discord.requests.slice(before);
  const onChannelRoute = requests.filter(({ authorised }) => authorised).length;
  const refused = requests.filter(({ status }) => status === 429).length;
  const [lateMs, floorLateMs] = [percentile(hunch.lateMs, 99), percentile(floor.lateMs, 99)];
  const name = `${GAMES} games by button`;
  return [
    ...hideRows(name, hunch.timesUp, floor.timesUp, TIMES_THE_FLOOR.alike),
    {
      figure: `${name}: next round late, p99`,
      hunch: ms(lateMs),
      peer: ms(floorLateMs),
      target: `≤ ${ms(floorLateMs + MAX_MS_LATER)}`,
      met: lateMs <= floorLateMs + MAX_MS_LATER,
    },
    {
      figure: `${name}: CPU time a round`,
      hunch: ms(hunch.cpuMsARound, 2),
      peer: ms(floor.cpuMsARound, 2),
      ratio: amount(hunch.cpuMsARound / floor.cpuMsARound, 2),
      target: '≤ 1',
      met: hunch.cpuMsARound <= floor.cpuMsARound,
    },
    {
      figure: `${name}: the same in rounds 6 to 9`,
      hunch: ms(hunch.warmCpuMsARound, 2),
      peer: ms(floor.warmCpuMsARound, 2),
      ratio: amount(hunch.warmCpuMsARound / floor.warmCpuMsARound, 2),
    },
    {
      figure: `${name}: requests on the channel route, 429s`,
      hunch: `${amount(onChannelRoute)}, ${amount(refused)}`,
      target: '0, 0',
      met: onChannelRoute + refused === 0,
    },
  ];
}
