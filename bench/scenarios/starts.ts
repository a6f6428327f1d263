// 400 channels start /memory within two seconds.
import assert from 'node:assert/strict';
import { hideRows, peerTimesUp, startEverywhere, STARTING_CHANNELS } from '../rig/flashes.ts';
import { openStage } from '../rig/stage.ts';
import { amount, type Row } from '../rig/table.ts';

async function withUsualLimits(peer: number[]): Promise<Row[]> {
  const stage = await openStage('hunch', { channels: STARTING_CHANNELS });
  const timesUp = await startEverywhere(stage);
  await stage.finish();
  assert.equal(timesUp.length, STARTING_CHANNELS, 'Not every game started.');
  return hideRows('400 starts', timesUp, peer);
}

/** Under this limit 400 commands cannot be answered in time, so the lost starts are a figure and not a failure. */
async function withLimitPerAddress(peer: number[]): Promise<Row[]> {
  const sandbox = { rateLimits: { interactionsCountPerIp: true } };
  const stage = await openStage('hunch', { channels: STARTING_CHANNELS, sandbox });
  const timesUp = await startEverywhere(stage);
  await stage.bot.stop();
  const name = '400 starts, per-IP limit';
  return [
    {
      figure: `${name}: commands answered`,
      hunch: amount(timesUp.length),
      target: amount(STARTING_CHANNELS),
      met: timesUp.length === STARTING_CHANNELS,
    },
    ...hideRows(name, timesUp, peer),
  ];
}

export async function starts(): Promise<Row[]> {
  const peer = await peerTimesUp();
  return [...(await withUsualLimits(peer)), ...(await withLimitPerAddress(peer))];
}
