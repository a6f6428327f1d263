// 400 channels start /memory within two seconds, supposing that Discord counts interactions towards the limit of 50
// requests a second for an IP address.
import { floorTimesUp, hideRows, startEverywhere, STARTING_CHANNELS } from '../rig/flashes.ts';
import { openStage } from '../rig/stage.ts';
import { amount, type Row } from '../rig/table.ts';

/** Under this limit 400 commands cannot be answered in time, so the lost starts are a figure and not a failure. */
export async function address(): Promise<Row[]> {
  const floor = await floorTimesUp();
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
    ...hideRows(name, timesUp, floor),
  ];
}
