// The routes for the application, its commands, and the guilds that its bot is in.
import * as z from 'zod';
import { ApiError, invalid } from '../errors.ts';
import { supportedInstalls } from '../installs.ts';
import { loginLimitPayload } from '../logins.ts';
import type { Command, CommandOption } from '../model.ts';
import { applicationPayload, userPayload } from '../payloads.ts';
import { announce, ENTRY_POINT, type State } from '../state.ts';
import { commandsSchema } from './command-schema.ts';
import { route, validate, type Call, type Route } from './route.ts';

const getApplication = (state: State): object => ({
  ...applicationPayload(state),
  bot: userPayload(state.bot),
  bot_public: true,
  bot_require_code_grant: false,
  interactions_endpoint_url: state.options.interactionsEndpointUrl,
  integration_types_config: Object.fromEntries(supportedInstalls(state).map((type) => [type, {}])),
});

/** The guild whose commands are meant, or undefined for the global ones. */
function commandScope(state: State, { params }: Call): string | undefined {
  if (params.application !== state.bot.id) throw new ApiError(10002);
  if (params.guild === undefined) return undefined;
  if (!state.guilds.get(params.guild)?.isInstalled) throw new ApiError(50001);
  return params.guild;
}

const withoutTranslations = (item: Command | CommandOption): object => ({
  ...item,
  name_localizations: undefined,
  description_localizations: undefined,
  choices: 'choices' in item ? item.choices?.map(({ name, value }) => ({ name, value })) : undefined,
  options: item.options?.map(withoutTranslations),
});

function getCommands(state: State, call: Call): object {
  const commands = state.commands.get(commandScope(state, call)) ?? [];
  const wantsTranslations = ['true', 'True', '1'].includes(call.query.get('with_localizations') ?? '');
  return wantsTranslations ? commands : commands.map(withoutTranslations);
}

/** Where a command can be used. */
type Availability = Pick<Command, 'integration_types' | 'contexts'>;

/**
 * Fills in a global command's defaults. Discord does not document an unsupported install type, so it fails the list.
 */
function globalAvailability(state: State, { integration_types: types, contexts = null }: Availability): Availability {
  const supported = supportedInstalls(state);
  const unsupported = types?.find((type) => !supported.includes(type));
  if (unsupported !== undefined) throw invalid(`integration_types: the application does not support ${unsupported}`);
  return { integration_types: types ?? supported, contexts };
}

const isEntryPoint = ({ type }: Command): boolean => type === ENTRY_POINT;

function putCommands(state: State, call: Call): object {
  const guildId = commandScope(state, call);
  const earlier = state.commands.get(guildId) ?? [];
  const commands = validate(commandsSchema, call.json).map((command) => ({
    ...command,
    ...(guildId === undefined && globalAvailability(state, command)),
    id: earlier.find(({ name }) => name === command.name)?.id ?? state.nextId(),
    application_id: state.bot.id,
    guild_id: guildId,
    version: state.nextId(),
  }));
  // The docs do not list this refusal, but many projects report it.
  if (earlier.some(isEntryPoint) && !commands.some(isEntryPoint)) throw new ApiError(50240);
  if (commands.some(isEntryPoint) && (guildId !== undefined || !state.options.activities))
    throw invalid('type: an Entry Point command is global, and needs Activities');
  state.commands.set(guildId, commands);
  announce(state);
  return commands;
}

const guildsSchema = z.object({ limit: z.coerce.number().int().min(1).max(200).default(200) });

function getGuilds(state: State, { query }: Call): object {
  const { limit } = validate(guildsSchema, Object.fromEntries(query));
  const joined = [...state.guilds.values()].filter(({ absent }) => !absent.has(state.bot.id));
  return joined.slice(0, limit).map(({ id, name }) => ({ id, name }));
}

export const APPLICATION_ROUTES: Route[] = [
  route('getGateway', 'GET /gateway/bot', (state) => ({
    url: `ws://${state.host}`,
    shards: state.options.shards,
    session_start_limit: loginLimitPayload(state),
  })),
  route('getApplication', 'GET /applications/@me', getApplication),
  route('getApplication', 'GET /oauth2/applications/@me', getApplication),
  route('getSelf', 'GET /users/@me', ({ bot }) => userPayload(bot)),
  route('getCommands', 'GET /applications/:application/commands', getCommands),
  route('getCommands', 'GET /applications/:application/guilds/:guild/commands', getCommands),
  route('putCommands', 'PUT /applications/:application/commands', putCommands),
  route('putCommands', 'PUT /applications/:application/guilds/:guild/commands', putCommands),
  route('getGuilds', 'GET /users/@me/guilds', getGuilds),
];
