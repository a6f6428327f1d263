// A party of /guess gets 200 typed guesses in ten seconds, and the last of them is right.
import assert from 'node:assert/strict';
import { spreadOver, times } from '../rig/load.ts';
import { openStage, type Seat, type Stage } from '../rig/stage.ts';
import { amount, ms, type Row } from '../rig/table.ts';

const GUESSES = 200;
const FLOOD_MS = 10_000;
const WIN_WITHIN_MS = 2000;
/** The wait depends on where in the channel's rate-limit window the win falls, so each flood is a little shorter. */
const FLOODS = 10;
const SHORTER_BY_MS = 500;
/** This seed picks 188. */
const PARTY = { mode: 'party', seed: '99' };
const RIGHT = '188';
const WRONG = '1';

async function floodParty({ discord }: Stage, { player, channel }: Seat, spanMs: number): Promise<number> {
  await discord.replyTo(discord.command(player, channel, 'guess', PARTY));
  const texts = [...times(GUESSES - 1, () => WRONG), RIGHT];
  const guesses = await spreadOver(spanMs, texts, (text) => discord.type(discord.addUser('guesser'), channel, text));
  const win = await discord.waitFor(() =>
    discord.history(channel).findLast(({ content }) => content.includes('wins!')),
  );
  assert.match(win.content, new RegExp(`${GUESSES} guesses in all`), 'Not every guess was counted.');
  return win.createdAt - Math.max(...guesses.map(({ createdAt }) => createdAt));
}

export async function flood(): Promise<Row[]> {
  const stage = await openStage('hunch', { channels: FLOODS });
  const waits = await Promise.all(
    stage.seats.map((seat, index) => floodParty(stage, seat, FLOOD_MS - index * SHORTER_BY_MS)),
  );
  await stage.finish();
  const worst = Math.max(...waits);
  const sends = stage.discord.requests.filter(({ route }) => route === 'sendMessage');
  return [
    {
      figure: `Party flood: until the win shows, worst of ${FLOODS}`,
      hunch: ms(worst),
      target: `≤ ${ms(WIN_WITHIN_MS)}`,
      met: worst <= WIN_WITHIN_MS,
    },
    {
      figure: 'Party flood: messages a flood, 429s',
      hunch: `${amount(sends.length / FLOODS, 1)}, ${amount(sends.filter(({ status }) => status === 429).length)}`,
    },
  ];
}
