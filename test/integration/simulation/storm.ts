// Everything that goes wrong, at random, until the storm is over.
import { setTimeout as sleep } from 'node:timers/promises';
import { openDatabase } from '../../harness/database.ts';
import { BAD_GATEWAY, BLOCKING_PAGE, strike } from '../../harness/faults.ts';
import { pick } from './table.ts';

const REQUEST_FAULTS = [
  ...[BAD_GATEWAY, { kind: 'close' }, { kind: 'reset' }, { kind: 'hang' }, { kind: 'delay', ms: 700 }].flatMap(
    (fault) => [fault, { ...fault, afterApplying: true }],
  ),
  BLOCKING_PAGE,
  { kind: 'page', status: 200 },
  { kind: 'error', code: 40333 },
  { kind: 'error', code: 99999 },
  { kind: 'status', status: 401 },
  ...['user', 'shared'].map((scope) => ({ kind: 'rateLimit', retryAfterMs: 800, scope })),
];
const ROUTES = ['callback', 'sendMessage', 'editMessage', 'editByToken', 'getMessages', 'getByToken', 'deleteMessage'];

/** Each begins a fault at one game, and may return the function that ends it. */
const LOCAL_FAULTS = {
  failingRoute: ({ server }, { channel }, random) =>
    strike(server, channel, pick(random, ROUTES), pick(random, REQUEST_FAULTS), 1 + Math.floor(random() * 8)),
  failingEdits: ({ server }, { channel }) => strike(server, channel, ['editMessage', 'editByToken'], BAD_GATEWAY),
  // Numbers that only a dead token leads to cannot be hidden by anyone.
  expiredToken: ({ server }, { channel, isPrivate, isUserInstall }) =>
    !isPrivate &&
    !isUserInstall &&
    strike(server, channel, ['editByToken', 'getByToken'], { kind: 'error', code: 50027 }),
  deletedMessage({ server: { discord } }, { seen, isPrivate, kind }) {
    if (!isPrivate && kind !== 'event' && seen.length > 0) discord.deleteMessage(seen.at(-1).message);
  },
  chatBelowCard({ server: { discord } }, { channel }) {
    if (channel.kind !== 'text') return;
    const talker = discord.addUser('talker');
    for (let line = 0; line < 5; line++) discord.type(talker, channel, 'anyone seen the match?');
  },
  hiddenHistory({ server: { discord } }, { channel, kind }) {
    if (kind !== 'event' || channel.kind !== 'text') return undefined;
    const hide = (deny) => discord.setOverwrite(channel, channel.guildId, { deny });
    hide(['ReadMessageHistory']);
    return () => hide([]);
  },
  blockedChannel({ server: { discord } }, { channel, isUserInstall }, random) {
    if (channel.kind === 'dm' || isUserInstall) return undefined;
    const change = pick(random, ['archived', 'locked']);
    const block = (isBlocked) =>
      channel.kind === 'thread'
        ? discord.updateThread(channel, { [change]: isBlocked })
        : discord.setOverwrite(channel, discord.botId, { deny: isBlocked ? ['SendMessages'] : [] });
    block(true);
    return () => block(false);
  },
};

const WIDE_FAULTS = {
  async replayedEvents({ server }, random) {
    server.discord.reconnect({ replay: Math.floor(random() * 40) });
  },
  async reorderedEvents({ server }) {
    const release = server.discord.holdEvents();
    await sleep(300);
    release({ reversed: true });
  },
  async lostSession({ server }) {
    server.discord.invalidateSession();
  },
  async ban({ server }, random) {
    const fault = pick(random, [{ kind: 'ban' }, BLOCKING_PAGE, { kind: 'page', status: 429, retryAfterMs: 2000 }]);
    const lift = server.discord.inject({ match: () => true, times: Infinity, fault });
    await sleep(500 + random() * 2500);
    lift();
  },
  async setClock({ server }, random) {
    server.bot.setClockOff(pick(random, [-60, -5, 5, 60]) * 60_000);
  },
  async deadConnection({ server }) {
    server.discord.freezeGateway();
  },
  async brokenGateway({ server: { discord } }, random) {
    const lift = discord.breakGateway(pick(random, ['refuses', 'drops']));
    discord.closeGateway(4000);
    await sleep(random() * 1500);
    lift();
  },
  async lockedDatabase({ server, games, ledger }) {
    const lock = openDatabase(server).exec('begin immediate');
    for (const game of games.values()) game.metLock ||= ledger.isOpen(game);
    await sleep(2200);
    lock.close();
  },
};

async function pause(world, ms) {
  const until = Date.now() + ms;
  while (world.isStormy && Date.now() < until) await sleep(50);
  return world.isStormy;
}

async function strikeGames(world, random) {
  const ending = [];
  while (await pause(world, random() * 600)) {
    const game = pick(random, [...world.games.values()].slice(-60).filter(world.ledger.isOpen));
    if (!game) continue;
    const end = pick(random, Object.values(LOCAL_FAULTS))(world, game, random);
    world.figures.faults++;
    if (end) ending.push(pause(world, 500 + random() * 4000).then(end));
  }
  await Promise.all(ending);
}

async function strikeEveryone(world, random) {
  const faults = Object.values(WIDE_FAULTS);
  // Even the shortest storm has time for each of them.
  const longestPauseMs = Math.min(world.stormMs / faults.length, 15_000);
  for (let turn = 0; await pause(world, random() * longestPauseMs); turn++) {
    await faults[turn % faults.length](world, random);
    world.figures.faults++;
  }
}

async function restartAtRandom(world, random) {
  // Mostly short lives, and some long enough for a party's round.
  while (await pause(world, random() * Math.min(world.stormMs / 3, 25_000))) {
    await world.restart(world.figures.restarts % 3 === 1 ? 'SIGTERM' : 'SIGKILL');
    world.figures.restarts++;
  }
}

export async function storm(world, rng) {
  const random = rng('requests');
  const isStruck = ({ channelId }) => channelId !== undefined && random() < 0.004 && ++world.figures.faults > 0;
  const lifts = REQUEST_FAULTS.map((fault) => world.server.discord.inject({ match: isStruck, fault, times: Infinity }));
  await Promise.all([
    sleep(world.stormMs).then(() => (world.isStormy = false)),
    ...[strikeGames, strikeEveryone, restartAtRandom].map((trouble) => trouble(world, rng(trouble.name))),
  ]);
  for (const lift of lifts) lift();
}
