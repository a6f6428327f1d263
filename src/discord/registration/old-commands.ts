// Clears what was registered before DISCORD_GUILD_ID changed. A developer may be using a live bot's token, and a
// command that is deleted loses the permissions that servers gave it, so whatever others may rely on stays.
import {
  RequestMethod,
  type APIApplicationCommand,
  type APIPartialGuild,
  type RESTPostAPIChatInputApplicationCommandsJSONBody,
} from 'discord.js';
import type { Clock } from '../../platform/clock.ts';
import type { Monitor } from '../../platform/monitor.ts';
import { retry } from '../../platform/retry.ts';
import { ServiceError } from '../../platform/service-error.ts';
import { registrationsOf, saveRegistrations, type Registrations } from '../../store/queries/registrations.ts';
import type { Store } from '../../store/store.ts';
import type { Access } from '../interactions/access.ts';
import type { Call } from '../rest/api.ts';
import { hasNoAnswer } from '../rest/failure.ts';
import { callAsBot, type Rest } from '../rest/rest.ts';
import { isOneOf, LIST_SERVERS, listRoute, readList } from './command-lists.ts';

export interface Registrar {
  applicationId: string;
  commands: (Access & { definition: { toJSON(): RESTPostAPIChatInputApplicationCommandsJSONBody } })[];
  rest: Rest;
  store: Store;
  clock: Clock;
  monitor: Monitor;
}

const GIVE_UP_AFTER_MS = 60_000;

/** A server that the bot has left has no commands to list. */
async function ask<Item>({ rest }: Registrar, call: Call): Promise<Item[]> {
  const outcome = await retry(
    () => callAsBot<Item[]>(rest, { priority: 'low', by: '' }, { ...call, isLowPriority: true }),
    { repeats: hasNoAnswer, giveUpAfterMs: GIVE_UP_AFTER_MS },
  );
  if (!outcome.failed) return outcome.body;
  if (call !== LIST_SERVERS && (outcome.failed === 'gone' || outcome.failed === 'blocked')) return [];
  throw new ServiceError('discord', outcome.error);
}

const serverIds = async (app: Registrar): Promise<string[]> =>
  (await ask<APIPartialGuild>(app, LIST_SERVERS)).map(({ id }) => id);

/** Every release has registered these. Names such as /help alone may be another program's. */
const SIGNATURE = ['guess', 'memory', 'mindreader'];

/** What a list would be without Hunch's commands, if it has them. */
async function listWithoutOurs(app: Registrar, guildId?: string): Promise<APIApplicationCommand[] | undefined> {
  const listed = await ask<APIApplicationCommand>(app, readList(app.applicationId, guildId));
  const isOurs = SIGNATURE.every((name) => listed.some((command) => isOneOf([name], command)));
  return isOurs
    ? listed.filter(
        (command) =>
          !isOneOf(
            app.commands.map(({ definition }) => definition.toJSON().name),
            command,
          ),
      )
    : undefined;
}

async function clear(app: Registrar, guildId?: string): Promise<void> {
  const body = await listWithoutOurs(app, guildId);
  if (!body) return;
  await ask(app, { method: RequestMethod.Put, route: listRoute(app.applicationId, guildId), body });
  app.monitor.log.info(
    `Cleared the commands that an earlier start registered ${guildId === undefined ? 'globally' : `in server ${guildId}`}`,
  );
}

/** Only a global start searches, since its commands take the place of any that it finds. */
async function afterGlobal(app: Registrar, { servers, hasSearched }: Registrations): Promise<Registrations> {
  for (const id of new Set([...servers, ...(hasSearched ? [] : await serverIds(app))])) await clear(app, id);
  return { isGlobal: true, servers: [], hasSearched: true };
}

async function afterOneServer(app: Registrar, before: Registrations, guildId: string): Promise<Registrations> {
  for (const id of before.servers) if (id !== guildId) await clear(app, id);
  const mayClear = before.isGlobal && (await serverIds(app)).every((id) => id === guildId);
  if (mayClear) await clear(app);
  else if (await listWithoutOurs(app)) {
    app.monitor.log.warn(
      'The global commands were kept, since other servers or another copy of the bot may use them, so this server lists each command twice. Unset DISCORD_GUILD_ID, or test with an application of its own',
    );
  }
  return { ...before, isGlobal: before.isGlobal && !mayClear, servers: [guildId] };
}

/** Call once the commands are registered, in `guildId` or else globally. */
export async function clearOldCommands(app: Registrar, guildId?: string): Promise<void> {
  const { store, applicationId } = app;
  let saved = await store.read((db) => registrationsOf(db, applicationId));
  async function save(next: Registrations): Promise<void> {
    if (JSON.stringify(next) !== JSON.stringify(saved))
      await store.write((db) => saveRegistrations(db, applicationId, next));
    saved = next;
  }

  // The new place goes on record first, and the old ones come off last, so that a failure in between forgets none.
  if (guildId === undefined) await save({ ...saved, isGlobal: true });
  else await save({ ...saved, servers: [...new Set([...saved.servers, guildId])] });
  await save(await (guildId === undefined ? afterGlobal(app, saved) : afterOneServer(app, saved, guildId)));
}
