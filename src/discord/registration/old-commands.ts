// Clears the lists of commands that this database registered before DISCORD_GUILD_ID changed. Every other list stays,
// because a developer may be using a live bot's token, and a deleted command loses the permissions that servers gave
// it.
import type { APIApplicationCommand, APIPartialGuild } from 'discord.js';
import type { Clock } from '../../platform/clock.ts';
import type { Monitor } from '../../platform/monitor.ts';
import { retry } from '../../platform/retry.ts';
import { ServiceError } from '../../platform/service-error.ts';
import { registrationsOf, saveRegistrations, type Registrations } from '../../store/queries/registrations.ts';
import type { Store } from '../../store/store.ts';
import type { Outcome } from '../rest/api.ts';
import type { Call } from '../rest/call.ts';
import { isRetryable } from '../rest/failure.ts';
import { callAsBot, type Rest } from '../rest/rest.ts';
import { isOneOf, listServers, readList, writeList } from './command-lists.ts';

const GIVE_UP_AFTER_MS = 60_000;

interface Needs {
  applicationId: string;
  /** The names of Hunch's commands. */
  names: string[];
  rest: Rest;
  store: Store;
  clock: Clock;
  monitor: Monitor;
}

const request = <Body>({ rest, clock }: Needs, call: Call): Promise<Outcome<Body>> =>
  retry(() => callAsBot<Body>(rest, { priority: 'low', by: '' }, { ...call, isLowPriority: true }), {
    clock,
    repeats: isRetryable,
    giveUpAfterMs: GIVE_UP_AFTER_MS,
  });

/** Reads or writes a list. The list of a server that has removed the bot counts as empty. */
async function requestList(needs: Needs, call: Call): Promise<APIApplicationCommand[]> {
  const outcome = await request<APIApplicationCommand[]>(needs, call);
  if (outcome.failed === 'gone' || outcome.failed === 'blocked') return [];
  if (outcome.failed) throw new ServiceError('discord', outcome.error);
  return outcome.body;
}

async function isInAnotherServer(needs: Needs, guildId: string): Promise<boolean> {
  const outcome = await request<APIPartialGuild[]>(needs, listServers(2));
  if (outcome.failed) throw new ServiceError('discord', outcome.error);
  return outcome.body.some(({ id }) => id !== guildId);
}

/** Whether a list has most of Hunch's commands. A few names alone, such as /help, may be another program's. */
const isHunchList = ({ names }: Needs, list: APIApplicationCommand[]): boolean =>
  list.filter((command) => isOneOf(names, command)).length > names.length / 2;

/** Takes Hunch's commands out of a list, and leaves any others. */
async function clearList(needs: Needs, guildId?: string): Promise<void> {
  const { applicationId, names, monitor } = needs;
  const list = await requestList(needs, readList(applicationId, guildId));
  if (!isHunchList(needs, list)) return;
  const others = list.filter((command) => !isOneOf(names, command));
  await requestList(needs, writeList(applicationId, guildId, others));
  const where = guildId === undefined ? 'globally' : `in server ${guildId}`;
  monitor.log.info(`Cleared the commands that an earlier start registered ${where}`);
}

/** Clears the global list if this database registered it and no other server uses it. Returns whether it did. */
async function clearGlobalList(needs: Needs, { isGlobal }: Registrations, guildId: string): Promise<boolean> {
  if (isGlobal && !(await isInAnotherServer(needs, guildId))) {
    await clearList(needs);
    return true;
  }
  if (isHunchList(needs, await requestList(needs, readList(needs.applicationId)))) {
    needs.monitor.log.warn(
      'The global commands were kept, since other servers or another copy of the bot may use them, so this server lists each command twice. Unset DISCORD_GUILD_ID, or test with an application of its own',
    );
  }
  return false;
}

/** Call once the commands are registered, in `guildId` or else globally. */
export async function clearOldCommands(needs: Needs, guildId?: string): Promise<void> {
  const { store, applicationId } = needs;
  let saved = await store.read((db) => registrationsOf(db, applicationId));
  async function save(next: Registrations): Promise<void> {
    if (JSON.stringify(next) !== JSON.stringify(saved))
      await store.write((db) => saveRegistrations(db, applicationId, next));
    saved = next;
  }

  // The new list is recorded first and the old ones are forgotten last, so that a failure in between loses track of
  // none.
  const servers = guildId === undefined ? [] : [guildId];
  await save({
    isGlobal: saved.isGlobal || guildId === undefined,
    servers: [...new Set([...saved.servers, ...servers])],
  });
  for (const id of saved.servers) if (id !== guildId) await clearList(needs, id);
  const isGlobalCleared = guildId !== undefined && (await clearGlobalList(needs, saved, guildId));
  await save({ isGlobal: saved.isGlobal && !isGlobalCleared, servers });
}
