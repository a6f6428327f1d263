// 10,000 servers wait for their scheduled events, and then all have Monday's recap at once, while games go on.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE_MS } from '../../src/platform/calendar.ts';
import type { Message, Sandbox } from '../../src/sandbox/index.ts';
import { openCommunities, type Communities } from '../rig/communities.ts';
import { spreadOver } from '../rig/load.ts';
import { listen, playMemory } from '../rig/memory.ts';
import { mean, median, percentile } from '../rig/samples.ts';
import { replyMs, type Seat, type Stage } from '../rig/stage.ts';
import { statementsOf } from '../rig/statements.ts';
import { amount, ms, type Row } from '../rig/table.ts';
import { megabytesOf } from '../rig/usage.ts';

const SERVERS = 10_000;
const FEW_SERVERS = 100;
/** The bot deletes expired data every ten minutes, so a shorter wait could miss a cost. */
const WAITING_MINUTES = 10;
/** After the servers have joined, Node takes this long to finish tidying its heap. */
const SETTLE_MS = 30_000;
const ALL_RECAPS_WITHIN_MS = 10 * MINUTE_MS;
const GIVE_UP_AFTER_MS = 15 * MINUTE_MS;

/** Three in five are /memory, and the rest /guess. Half are typed, and so share the global rate limit with the recaps. */
const GAMES = 50;
const BETWEEN_GUESSES_MS = 2000;
const STARTS_WITHIN_MS = 5000;
const SHOWN_MS = 3000;
const WARM_UP_MS = 10_000;
const BASELINE_MS = 2 * MINUTE_MS;
const MAX_TIMES_SLOWER = 1.25;

const FIGURES = { typed: 'reply to a typed guess', command: 'reply to /answer', overrun: 'hide overrun' };
type Samples = Record<keyof typeof FIGURES, number[]>;

/** The CPU time and the statements of each minute. */
async function wait(stage: Stage): Promise<{ cpuMs: number[]; statements: number[] }> {
  const read = async (): Promise<[number, number]> => [(await stage.bot.ask('read')).cpuMs, await statementsOf(stage)];
  const cost = { cpuMs: [] as number[], statements: [] as number[] };
  for (let before = await read(); cost.cpuMs.length < WAITING_MINUTES;) {
    await sleep(MINUTE_MS);
    const after = await read();
    cost.cpuMs.push(after[0] - before[0]);
    cost.statements.push(after[1] - before[1]);
    before = after;
  }
  return cost;
}

async function waitingRows(many: Stage, few: Stage): Promise<Row[]> {
  await sleep(SETTLE_MS);
  const [ofMany, ofFew] = await Promise.all([wait(many), wait(few)]);
  return (['cpuMs', 'statements'] as const).map((key) => {
    const shown = (values: number[]): string => `${amount(mean(values), 1)} (${amount(median(values), 1)})`;
    const ratio = mean(ofMany[key]) / mean(ofFew[key]);
    return {
      figure: `Waiting, ${amount(SERVERS)} servers to ${FEW_SERVERS}: ${key === 'cpuMs' ? 'ms of CPU time' : key} a minute, mean (median)`,
      hunch: shown(ofMany[key]),
      peer: shown(ofFew[key]),
      ratio: amount(ratio, 2),
      target: `≤ ${MAX_TIMES_SLOWER}`,
      met: ratio <= MAX_TIMES_SLOWER,
    };
  });
}

/** Plays in every seat until `period` is over. What ends after that is played out, and not counted. */
async function playDuring({ discord, seats }: Stage, period: Promise<unknown>): Promise<Samples> {
  const next = listen(discord);
  const samples: Samples = { typed: [], command: [], overrun: [] };
  const over = new AbortController();
  void period.then(() => over.abort());
  const isOver = (): boolean => over.signal.aborted;

  async function keepRemembering(seat: Seat, isTyped: boolean): Promise<void> {
    while (!isOver()) {
      const { timesUp } = await playMemory(discord, next, seat, isTyped ? 'typing' : 'button');
      if (!isOver()) samples.overrun.push(...timesUp.map((upMs) => upMs - SHOWN_MS));
    }
  }

  async function typedReplyMs(seat: Seat, guess: string): Promise<number> {
    const { createdAt } = discord.type(seat.player, seat.channel, guess);
    // An older card that loses its buttons still has its verdict.
    const reply = await next(seat, ({ content, buttons }) => content.includes('too low') && buttons.length > 0);
    return reply.at - createdAt;
  }

  async function keepGuessing(seat: Seat, isTyped: boolean): Promise<void> {
    const { player, channel } = seat;
    await discord.replyTo(discord.command(player, channel, 'guess', { min: 1000, max: 2000 }));
    for (let guess = 1; !isOver(); guess++) {
      await sleep(BETWEEN_GUESSES_MS);
      const value = String(guess);
      const tookMs = await (isTyped
        ? typedReplyMs(seat, value)
        : replyMs(discord, discord.command(player, channel, 'answer', { value }), /too low/));
      if (!isOver()) samples[isTyped ? 'typed' : 'command'].push(tookMs);
    }
    await discord.replyTo(discord.command(player, channel, 'stop'));
  }

  await spreadOver(STARTS_WITHIN_MS, seats, (seat, index) =>
    (index % 5 < 3 ? keepRemembering : keepGuessing)(seat, index % 2 === 0),
  );
  return samples;
}

function gameRows(before: Samples, during: Samples): Row[] {
  return (['typed', 'command', 'overrun'] as const).flatMap((key) =>
    [50, 99].map((percent) => {
      const [calm, busy] = [percentile(before[key], percent), percentile(during[key], percent)];
      return {
        figure: `During the recaps, to before: ${FIGURES[key]}, p${percent} of ${amount(during[key].length)} to ${amount(before[key].length)}`,
        hunch: ms(busy),
        peer: ms(calm),
        ratio: amount(busy / calm, 2),
        target: `≤ ${MAX_TIMES_SLOWER}`,
        met: busy / calm <= MAX_TIMES_SLOWER,
      };
    }),
  );
}

/** The recaps that arrive from now on. Their pictures' bytes are dropped, since they would weigh on the sandbox. */
function collectRecaps(discord: Sandbox, channels: Set<string>): Message[] {
  const recaps: Message[] = [];
  discord.onChange(({ kind, message }) => {
    if (!message || !channels.has(message.channelId)) return;
    if (kind === 'created') recaps.push(message);
    for (const attachment of message.attachments) attachment.bytes = Buffer.alloc(0);
  });
  return recaps;
}

async function recapRows(stage: Communities): Promise<Row[]> {
  const { discord, bot, recapChannels } = stage;
  const recaps = collectRecaps(discord, recapChannels);
  await playDuring(stage, sleep(WARM_UP_MS));
  const before = await playDuring(stage, sleep(BASELINE_MS));
  const megabytesBefore = megabytesOf(bot.pid, 'VmHWM');
  // An answer that was still on its way across the skip would set the bot's clock back.
  await sleep(2000);
  const dueAt = stage.skipToRecaps();
  const arrival = discord.waitFor(() => recaps.length >= SERVERS, GIVE_UP_AFTER_MS).catch(() => undefined);
  const during = await playDuring(stage, arrival);
  const megabytes = megabytesOf(bot.pid, 'VmHWM');
  await stage.finish();

  assert(recaps.every(({ content, createdAt }) => content.includes("week's champion") && createdAt >= dueAt));
  const reached = new Set(recaps.map(({ channelId }) => channelId)).size;
  const lastMs = (recaps.at(-1)?.createdAt ?? NaN) - dueAt;
  const name = `${amount(SERVERS)} recaps`;
  return [
    {
      figure: `${name}: the last arrives after`,
      hunch: `${amount(lastMs / 1000)} s`,
      target: `≤ ${ALL_RECAPS_WITHIN_MS / 1000} s`,
      met: reached === SERVERS && lastMs <= ALL_RECAPS_WITHIN_MS,
    },
    {
      figure: `${name}: missing, doubled`,
      hunch: `${amount(SERVERS - reached)}, ${amount(recaps.length - reached)}`,
      target: '0, 0',
      met: reached === SERVERS && recaps.length === SERVERS,
    },
    {
      figure: `${name}: with their picture, 429s`,
      hunch: [
        recaps.filter(({ attachments }) => attachments.length > 0),
        discord.requests.filter(({ status }) => status === 429),
      ]
        .map(({ length }) => amount(length))
        .join(', '),
    },
    ...gameRows(before, during),
    {
      figure: `${name}: memory at most, to before`,
      hunch: `${amount(megabytes)} MB`,
      peer: `${amount(megabytesBefore)} MB`,
    },
  ];
}

export async function week(): Promise<Row[]> {
  const many = await openCommunities(SERVERS, GAMES);
  const few = await openCommunities(FEW_SERVERS, GAMES);
  const waiting = await waitingRows(many, few);
  await few.finish();
  return [...waiting, ...(await recapRows(many))];
}
