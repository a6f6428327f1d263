// A Discord server in the sandbox with a running bot, and players who use it as people would.
import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect } from 'vitest';
import { timestampOf } from '../../src/sandbox/clock.ts';
import { startSandbox } from '../../src/sandbox/index.ts';
import { WAIT_TIMEOUT_MS } from '../../src/sandbox/lookout.ts';
import { startBot, tempFolder } from './process.ts';

/** A person reads before they press again, and the bot takes anything faster for a double click. */
export const BETWEEN_PRESSES_MS = 420;

/** Names a message together with its current text. An edit that only removes the buttons makes no new version. */
const versionOf = ({ id, revisions, content }) => `${id}.${revisions.findLastIndex((old) => old.content !== content)}`;

/** What one player can do and see in one channel. */
function seatIn(discord, channel, user) {
  const sees = () =>
    discord.messages(channel, user).filter(({ author, loading }) => author.id === discord.botId && !loading);
  const matches = (text, expected) => (typeof expected === 'string' ? text.includes(expected) : expected.test(text));
  const read = new Set();

  /** The oldest message with this text that the player has not been shown by this function yet. */
  async function next(expected) {
    const unread = (message) => !read.has(versionOf(message)) && matches(message.content, expected);
    const message = await discord
      .waitFor(() => sees().find(unread))
      .catch(() => {
        throw new Error(
          `Never saw ${expected}. On screen:\n${sees()
            .map(({ content }) => content)
            .join('\n---\n')}`,
        );
      });
    read.add(versionOf(message));
    return message;
  }

  async function replyTo(interaction) {
    const message = await discord.replyTo(interaction);
    read.add(versionOf(message));
    return message;
  }

  let pressedAt = -Infinity;
  async function click(message, label) {
    const waitMs = pressedAt + BETWEEN_PRESSES_MS - Date.now();
    if (waitMs > 0) await sleep(waitMs);
    pressedAt = Date.now();
    return replyTo(discord.click(user, message, label));
  }

  return {
    user,
    sees,
    next,
    type: (text, options = {}) => discord.type(user, channel, text, options),
    command: (name, options = {}) => replyTo(discord.command(user, channel, name, options)),
    click,
    select: (message, ...labels) => replyTo(discord.select(user, message, ...labels)),
    choose: (message, placeholder, ...choices) => replyTo(discord.choose(user, message, placeholder, ...choices)),

    /** Types this, and returns the bot's reaction to it. */
    reactionTo(text) {
      const message = discord.type(user, channel, text);
      return discord.waitFor(() => message.reactions[0]);
    },

    /** Presses the button and fills in the modal. If no modal opens, returns the note that came instead. */
    async answer(message, text, label = 'Answer') {
      const click = discord.click(user, message, label);
      return replyTo((await click.answered).modal ? discord.submitModal(click, String(text)) : click);
    },
  };
}

/** Opens a sandbox with one server, and a bot that `launch` starts. */
async function openServerWith(launch, sandboxOptions, botOptions) {
  const discord = await startSandbox({ rateLimits: false, ...sandboxOptions });
  const guild = discord.addGuild();
  const folder = tempFolder();
  const start = () => launch(discord, { cwd: folder, ...botOptions });
  let people = 0;

  const server = {
    discord,
    guild,
    folder,
    bot: await start(),

    /** A fresh channel with a fresh player in it. `join` seats someone else, and `as` someone known. */
    table(channel = discord.addChannel(guild), home = guild) {
      const as = (user) => seatIn(discord, channel, user);
      const join = (...permissions) => {
        const user = channel.recipient ?? discord.addUser(`player${++people}`);
        if (permissions.length > 0) discord.grant(user, home, permissions);
        return as(user);
      };
      return { channel, as, join, player: join() };
    },

    /** A table in a server of its own, whose boards and settings no other test touches. */
    newGuild(guildOptions = {}) {
      const own = discord.addGuild(guildOptions);
      return { guild: own, ...server.table(discord.addChannel(own), own) };
    },

    /** A place without the bot, with Ada and Ben, who have added it to their apps, and Cleo, who has not. */
    visit(kind = 'group', guildOptions = {}) {
      const users = ['Ada', 'Ben', 'Cleo'].map((name) => discord.addUser(name));
      if (kind !== 'commands') for (const user of users.slice(0, 2)) discord.install(user);
      const channel =
        kind === 'group'
          ? discord.addGroupDm(users)
          : kind === 'friends'
            ? discord.friendDm(users[0], users[2])
            : discord.addChannel(discord.addGuild({ bot: kind, ...guildOptions }));
      const [ada, ben, cleo] = users.map((user) => seatIn(discord, channel, user));
      return { channel, ada, ben, cleo };
    },

    async restart(signal: NodeJS.Signals = 'SIGKILL', whileDown = () => {}) {
      await server.bot.stop(signal);
      await whileDown();
      server.bot = await start();
    },

    async close() {
      await server.bot.stop('SIGKILL');
      await discord.close();
      rmSync(folder, { recursive: true, force: true });
    },
  };
  return server;
}

/** The bot waits this long for Discord to confirm a first response. */
const CONFIRMATION_MS = 1500;

/** On a busy machine the sandbox can be too slow to confirm an answer, which the bot then rightly repeats. */
export function rulesBroken({ requests, violations }) {
  const ageOf = ({ path, at }) => at - Date.parse(timestampOf(/\d{17,}/.exec(path)[0]));
  const repeats = requests.filter((request) => request.code === 40060 && ageOf(request) >= CONFIRMATION_MS);
  const isRepeat = ({ kind, detail }) =>
    kind === 'acknowledged twice' && repeats.some(({ path }) => detail.includes(path));
  return violations.filter((violation) => !isRepeat(violation));
}

/** Closes a server on which the bot must not have broken a rule of Discord's or logged an error. */
async function closeClean(server) {
  const log = server.bot.output();
  await server.close();
  expect(rulesBroken(server.discord)).toEqual([]);
  expect(log).not.toContain('"level":"error"');
}

/** Closes a server with faults. They can make a bot answer late or twice, but never malformed, and never throw. */
export async function closeChecked(server) {
  const log = server.bot.output();
  await server.close();
  expect(server.discord.violations.filter(({ kind }) => /invalid|unknown/.test(kind))).toEqual([]);
  expect(log).not.toContain('"frames"');
}

/** Makes the functions that open a server whose bot `launch` starts. Each takes sandbox options and settings. */
export function serversWith(launch, sandboxDefaults = {}) {
  const openServer = (sandboxOptions = {}, env = {}, bin = undefined) =>
    openServerWith(launch, { ...sandboxDefaults, ...sandboxOptions }, { env, bin });

  function forWholeFile(close, settings) {
    const server = {} as Awaited<ReturnType<typeof openServer>>;
    beforeAll(async () => void Object.setPrototypeOf(server, await openServer(...settings)));
    afterAll(() => close(server));
    return server;
  }

  return {
    /** A server that the caller has to close. */
    openServer,
    /** A server for a whole file of tests without faults. */
    useServer: (...settings) => forWholeFile(closeClean, settings),
    /** A server for a whole file of tests with faults. */
    useFaultyServer: (...settings) => forWholeFile(closeChecked, settings),

    /** A server for one test, whose fault strikes the whole bot. */
    async ownServer({ onTestFinished }, ...settings) {
      const server = await openServer(...settings);
      onTestFinished(() => closeChecked(server));
      return server;
    },
  };
}

/** With these the bot is a process of its own, in real time. */
export const { openServer, useServer, useFaultyServer, ownServer } = serversWith(startBot);

/** The bot's requests in this channel that count towards its global limit. */
export const channelRequests = ({ discord }, channel) =>
  discord.requests.filter(({ channelId, authorised }) => channelId === channel.id && authorised);

/**
 * Repeats `check` until it stops throwing. Unlike `expect.poll`, this works in virtual time and in concurrent tests.
 */
export async function eventually(check) {
  const giveUpAt = performance.now() + WAIT_TIMEOUT_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (performance.now() > giveUpAt) throw error;
    }
    await sleep(50);
  }
}

export const labels = (message) => message.buttons.map(({ label }) => label);

/** A name as it stands in a message, between Unicode's directional isolates. */
export const isolated = (name) => `\u2068${name}\u2069`;

export const nameOf = ({ user }) => isolated(user.name);

export const isPrivate = (message) => message.viewer !== undefined;

/** The numbers that a memory message showed, read from the revision that had them. */
export function numbersOf(message) {
  const shown = message.revisions.findLast(({ content }) => /^# /m.test(content));
  return /^# (.*)$/m.exec(shown.content)[1].match(/\d+/g).map(Number);
}

/** The right answer to a memory message that has turned into its question. */
export function solve(message) {
  const [smallest, median, largest] = numbersOf(message).sort((a, b) => a - b);
  return { smallest, median, largest, sum: smallest + median + largest }[
    /smallest|median|largest|sum/.exec(message.content)[0]
  ];
}

/** Plays an open /guess by halving, through `guess`, which returns the bot's reply. */
export async function halve(guess, min = 1, max = 200) {
  for (;;) {
    const middle = Math.floor((min + max) / 2);
    const reply = await guess(middle);
    if (reply.content.includes('too low')) min = middle + 1;
    else if (reply.content.includes('too high')) max = middle - 1;
    else return reply;
  }
}

/** Asks again for as long as the bot is too busy to draw the picture, as a player would. */
export async function statsWithChart(player, options = {}) {
  for (let tries = 0; tries < 5; tries++) {
    const stats = await player.command('stats', options);
    if (stats.attachments.length > 0) return stats;
  }
  throw new Error('/stats never came with its picture.');
}
