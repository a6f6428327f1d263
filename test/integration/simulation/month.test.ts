// A month in the life of four servers, with kills, downtimes and deploys, and a change of the clocks in two of them.
// For another month than the usual one:
//   SIMULATION_SEED=anything npx vitest run test/integration/simulation/month.test.ts
//
// Time jumps from one thing that is due to just before the next. A second before any work is due, and again once the bot
// has had its time for it, all that it has ever done must be exactly what the oracle says. So work that is early, late,
// lost or doubled fails the test there and then.
import { setTimeout as sleep } from 'node:timers/promises';
import seedrandom from 'seedrandom';
import { expect, onTestFinished, test } from 'vitest';
import { startBot } from '../../harness/virtual/bot.ts';
import { openCommunity, settle } from '../../harness/virtual/community.ts';
import { jumpTo } from '../../harness/virtual/time.ts';
import { addDays, momentOf } from './month/local-time.ts';
import { createOracle } from './month/oracle.ts';
import { observe, setUpServers } from './month/servers.ts';
import { calm, TROUBLES } from './month/troubles.ts';
import { pick } from './table.ts';

const RANDOM_SEED = process.env.SIMULATION_SEED ?? 'hunch';
/** It is not yet 7 March in any of the zones. */
const START = '2031-03-06T10:10Z';
/** The fifth week has been closed in all of them. */
const END = Date.parse('2031-04-07T14:00Z');
/** These go on past the end, since the last downtime may. */
const DATES = Array.from({ length: 33 }, (_, day) => addDays('2031-03-07', day));
/** A daily that went by the wrong zone would count for another date at the first or the last of these. */
const PLAYING_TIMES = ['00:15', '12:15', '19:45', '23:45'];
/** A jump lands this long before anything is due. The bot then finishes what it had begun, and has to wake by itself. */
const LEAD_MS = 20_000;
/** The share of the work of each kind that meets a trouble. */
const TROUBLED = { recap: 0.12, start: 0.35, week: 1 };
/** Two bots run side by side for these spans, each of which holds a close of the week. */
const DEPLOYS = [
  ['2031-03-16T06:00Z', '2031-03-17T03:00Z'],
  ['2031-03-31T06:00Z', '2031-04-02T00:00Z'],
].map((span) => span.map(Date.parse));

/** A month has facts with each of these words. */
const FACT_WORDS = ['recap', 'title', 'given', 'taken', 'opened', 'skipped'];

/** Draws the items in a random order, and each once before any comes again. */
function deckOf(items, random) {
  let left = [];
  return () => {
    if (left.length === 0) left = [...items];
    return left.splice(Math.floor(random() * left.length), 1)[0];
  };
}

/** The facts that are in `these` more often than in `those`. */
function surplus(these, those) {
  const counts = new Map();
  for (const fact of those) counts.set(fact, (counts.get(fact) ?? 0) + 1);
  return these.filter((fact) => counts.set(fact, (counts.get(fact) ?? 0) - 1).get(fact) < 0);
}

/** Starts and stops the bots, and fails if one of them has thrown. */
function createHost({ server, discord }) {
  let old;
  onTestFinished(() => old?.stop('SIGKILL'));
  const expectNoCrash = (bot) => expect(bot.output()).not.toContain('"frames"');
  return {
    restart: (signal, whileDown = () => {}) =>
      server.restart(signal, () => {
        expectNoCrash(server.bot);
        whileDown();
      }),

    async runTwo(areTwo) {
      if (areTwo && !old) [old, server.bot] = [server.bot, await startBot(discord, { cwd: server.folder })];
      if (areTwo || !old) return;
      await old.stop();
      expectNoCrash(old);
      old = undefined;
    },
  };
}

test("the oracle's times are right where the clocks change", () => {
  expect([
    momentOf('2031-03-08', '02:30', 'America/New_York'),
    momentOf('2031-03-09', '02:30', 'America/New_York'),
    momentOf('2031-03-09', '09:00', 'America/New_York'),
    momentOf('2031-04-06', '02:30', 'Pacific/Auckland'),
    momentOf('2031-04-06', '09:00', 'Pacific/Auckland'),
  ]).toEqual(
    ['03-08T02:30-05:00', '03-09T03:30-04:00', '03-09T09:00-04:00', '04-06T02:30+13:00', '04-06T09:00+12:00'].map(
      (time) => Date.parse(`2031-${time}`),
    ),
  );
});

async function runMonth() {
  const random = seedrandom(RANDOM_SEED);
  // The bot starts well before, so that however long that takes, the month begins at its exact time.
  const community = await openCommunity('2030-01-01T00:00Z');
  await community.at(START);
  const { discord } = community;
  const host = createHost(community);
  const servers = await setUpServers(community);
  const oracle = createOracle(servers, DATES, Date.now());
  const bystander = community.server.table().player;
  const decks = Object.fromEntries(Object.entries(TROUBLES).map(([kind, all]) => [kind, deckOf(all, random)]));
  const [promised, figures] = [[], {}];
  const tally = (name) => void (figures[name] = (figures[name] ?? 0) + 1);

  function check(when) {
    const seen = observe(community, servers);
    const wrong = { missing: surplus(promised, seen), unexpected: surplus(seen, promised) };
    expect(wrong, `${when}, at ${new Date().toISOString()}: ${JSON.stringify(wrong)}`).toEqual({
      missing: [],
      unexpected: [],
    });
  }

  /** Moves the time on to a second before `moment`. Returns whether two bots are running then. */
  async function approach(moment) {
    // An answer that was still on its way across the jump would set the bot's clock back.
    await settle();
    jumpTo(moment - LEAD_MS);
    // A bot learns the time from the id of a message.
    bystander.type('hello');
    await sleep(LEAD_MS / 2);
    const areTwo = DEPLOYS.some(([from, until]) => from <= moment && moment < until);
    await host.runTwo(areTwo);
    await sleep(moment - 1000 - Date.now());
    check('Before anything was due');
    return areTwo;
  }

  async function play({ at, home, date }) {
    await approach(at);
    const draw = deckOf(home.players, random);
    for (const player of home.players.map(draw)) {
      if (random() < 0.15 || !oracle.keepsWeekClear(home, date, player)) continue;
      await community.solve(player);
      oracle.noteSolve(home, date, player);
      tally('dailies');
    }
  }

  async function letWork({ at: dueAt, kind }) {
    const areTwo = await approach(dueAt);
    if (areTwo) tally(`${kind} with two bots`);
    const trouble = !areTwo && random() < TROUBLED[kind] ? decks[kind]() : calm;
    const upAt = await trouble({ discord, restart: host.restart, random, tally, dueAt });
    promised.push(...oracle.factsUntil(upAt));
    check(`After the ${kind} that was due at ${new Date(dueAt).toISOString()}`);
  }

  const plays = servers
    .flatMap((home) =>
      DATES.map((date) => ({ home, date, at: momentOf(date, pick(random, PLAYING_TIMES), home.zone) })),
    )
    .filter(() => random() < 0.85);
  // Whatever has fallen into a downtime, or is due together with other work, is past by the time its turn comes.
  for (const next of [...oracle.work, ...plays].sort((a, b) => a.at - b.at))
    if (next.at - LEAD_MS > Date.now() && next.at < END) await (next.home ? play(next) : letWork(next));

  await settle();
  expect(community.ask('select id from deliveries')).toEqual([]);
  for (const word of FACT_WORDS) figures[word] = promised.filter((fact) => fact.includes(word)).length;
  console.log('The month:', JSON.stringify(figures));
  expect(FACT_WORDS.filter((word) => figures[word] === 0)).toEqual([]);
}

// Pictures are drawn at a low priority and virtual time waits for each, so a busy machine slows this test down a lot.
test(
  `with SIMULATION_SEED=${RANDOM_SEED}, all of a month's work is done once and on time`,
  { timeout: 600_000 },
  runMonth,
);
