// What can befall the bot in the simulated month. Each trouble begins a second before some work is due, and resolves
// once the bot has had the time that it is allowed for that work. It gives the time at which the bot could first do it.
import { setTimeout as sleep } from 'node:timers/promises';
import { BAD_GATEWAY } from '../../../harness/faults.ts';
import { jumpTo } from '../../../harness/virtual/time.ts';
import { MINUTE } from './local-time.ts';

/** A bot that is running has this long for its work. A recap at 1:00 waits three seconds of it for the last wins. */
const ON_TIME_MS = 10_000;
/** A job that a killed bot had claimed is due again after a minute. */
const AFTER_KILL_MS = MINUTE + ON_TIME_MS;
const UNCONFIRMED = { kind: 'hang', afterApplying: true };

const between = (random, least, most) => least + Math.floor(random() * (most - least + 1));

export async function calm({ dueAt }) {
  await sleep(dueAt + ON_TIME_MS - Date.now());
  return dueAt;
}

/** With the sandbox's 2 ms round trips, the work is over within a few milliseconds. */
const stop = (signal) =>
  async function ({ restart, random, dueAt }) {
    await sleep(dueAt + between(random, 0, 8) - Date.now());
    await restart(signal);
    await sleep(AFTER_KILL_MS);
    return dueAt;
  };

/** Kills the bot in the middle of its next request on this route, if it makes one. */
const killAt = (route, fault) =>
  async function ({ discord, restart, tally, dueAt }) {
    let onRequest;
    const made = new Promise((resolve) => (onRequest = resolve));
    const match = (one) => one.route === route && (onRequest(true), true);
    const lift = discord.inject({ match, fault, times: Infinity });
    if (await Promise.race([made, sleep(ON_TIME_MS, false)])) tally(`kill in ${route}`);
    await restart('SIGKILL', lift);
    await sleep(AFTER_KILL_MS);
    return dueAt;
  };
const killsAt = (route) => [killAt(route, BAD_GATEWAY), killAt(route, UNCONFIRMED)];

/**
 * Work is due on the half hours, and a downtime ends 5 to 25 minutes after one. So no start is missed by so nearly an
 * hour that it could go either way.
 */
const downFor = (name, leastHalfHours, mostHalfHours) =>
  async function ({ restart, random, tally, dueAt }) {
    const backAt = dueAt + (30 * between(random, leastHalfHours, mostHalfHours) + between(random, 5, 25)) * MINUTE;
    tally(name);
    await restart('SIGKILL', () => jumpTo(backAt));
    await sleep(ON_TIME_MS);
    return backAt;
  };

const ANY_TIME = [stop('SIGKILL'), stop('SIGTERM'), downFor('short downtime', 0, 1), downFor('long downtime', 2, 14)];

/** The troubles for each kind of work. */
export const TROUBLES = {
  recap: [...ANY_TIME, ...killsAt('sendMessage')],
  start: [...ANY_TIME, ...killsAt('sendMessage'), killAt('getMember', UNCONFIRMED)],
  week: [...ANY_TIME, ...killsAt('addMemberRole'), ...killsAt('removeMemberRole')],
};
