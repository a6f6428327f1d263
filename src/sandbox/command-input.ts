// Checks a slash command as Discord's client does before it lets a person send one.
import { usableCommands } from './installs.ts';
import type { Channel, Command, CommandOption, OptionValues, User } from './model.ts';
import { isOfType, memberPayload, pickedChannelPayload, rolePayload, userPayload } from './payloads.ts';
import { may, permissionsOf } from './permissions.ts';
import { commandsIn, guildOf, type State } from './state.ts';

export const OPTION_TYPES = {
  subcommand: 1,
  group: 2,
  string: 3,
  integer: 4,
  boolean: 5,
  user: 6,
  channel: 7,
  role: 8,
  number: 10,
};

type Value = string | number | boolean;
type Resolved = Partial<Record<'users' | 'members' | 'roles' | 'channels', Record<string, object>>>;

export const isSubcommand = ({ type }: CommandOption): boolean =>
  type === OPTION_TYPES.subcommand || type === OPTION_TYPES.group;

function problemWith(option: CommandOption, value: Value): string | undefined {
  const { type, choices = [] } = option;
  if (choices.length > 0) {
    const isChoice = choices.some((choice) => choice.value === value);
    return isChoice ? undefined : `one of: ${choices.map((choice) => choice.value).join(', ')}`;
  }
  if (type === OPTION_TYPES.boolean) return typeof value === 'boolean' ? undefined : 'true or false';
  if (type === OPTION_TYPES.string) {
    const { min_length: min = 1, max_length: max = 6000 } = option;
    const fits = typeof value === 'string' && value.length >= min && value.length <= max;
    return fits ? undefined : `text of ${min} to ${max} characters`;
  }
  if (type === OPTION_TYPES.integer || type === OPTION_TYPES.number) {
    const { min_value: min = Number.MIN_SAFE_INTEGER, max_value: max = Number.MAX_SAFE_INTEGER } = option;
    const isWhole = type === OPTION_TYPES.integer;
    const fits = typeof value === 'number' && value >= min && value <= max && (!isWhole || Number.isInteger(value));
    return fits ? undefined : `a ${isWhole ? 'whole ' : ''}number from ${min} to ${max}`;
  }
  return undefined;
}

function resolveInto(
  resolved: Resolved,
  state: State,
  invoker: User,
  channel: Channel,
  option: CommandOption,
  id: string,
): void {
  const guild = guildOf(state, channel);
  if (option.type === OPTION_TYPES.role) {
    const role = guild?.roles.get(id);
    if (!role) throw new Error(`The option ${option.name} must be a role of this server.`);
    (resolved.roles ??= {})[id] = rolePayload(role);
  } else if (option.type === OPTION_TYPES.channel) {
    const picked = state.channels.get(id);
    if (!guild || picked?.guildId !== guild.id || !may(state, invoker, picked, 'ViewChannel')) {
      throw new Error(`The option ${option.name} must be a channel of this server that ${invoker.name} can see.`);
    }
    if (!isOfType(picked, option.channel_types))
      throw new Error(`The option ${option.name} does not take that kind of channel.`);
    (resolved.channels ??= {})[id] = pickedChannelPayload(state, guild, picked, invoker);
  } else if (option.type === OPTION_TYPES.user) {
    const user = state.users.get(id);
    if (!user) throw new Error(`The option ${option.name} must be a user.`);
    (resolved.users ??= {})[id] = userPayload(user);
    if (!guild || guild.absent.has(id)) return;
    const permissions = String(permissionsOf(state, user, channel));
    (resolved.members ??= {})[id] = { ...memberPayload(guild, user), permissions };
  }
}

/** The subcommands that `names` leads through, and the options at the end of them. */
function descend(command: Command, names: string[]): { path: CommandOption[]; options: CommandOption[] } {
  const path: CommandOption[] = [];
  let options = command.options ?? [];
  for (const name of names) {
    const subcommand = options.find((option) => isSubcommand(option) && option.name === name);
    if (!subcommand) throw new Error(`/${command.name} has no subcommand ${name}.`);
    path.push(subcommand);
    options = subcommand.options ?? [];
  }
  if (options.some(isSubcommand)) {
    throw new Error(`/${command.name} needs one of: ${options.map(({ name }) => name).join(', ')}.`);
  }
  return { path, options };
}

export function findCommand(state: State, user: User, channel: Channel, fullName: string): Command {
  const [name = ''] = fullName.split(' ');
  const isNamed = (command: Command): boolean => command.name === name;
  const command = usableCommands(state, user, channel).find(isNamed);
  if (command) return command;
  const exists = commandsIn(state, channel.guildId).some(isNamed);
  throw new Error(exists ? `/${name} cannot be used here by ${user.name}.` : `There is no command /${name}.`);
}

const withinSubcommands = (path: CommandOption[], given: object[]): object[] =>
  path.reduceRight((inner, step) => [{ name: step.name, type: step.type, options: inner }], given);

export function autocompleteData(command: Command, fullName: string, optionName: string, text: string): object {
  const [name, ...subcommands] = fullName.split(' ');
  const { path, options } = descend(command, subcommands);
  const option = options.find((candidate) => candidate.name === optionName);
  if (!option?.autocomplete) throw new Error(`/${fullName} has no option ${optionName} with autocomplete.`);
  const focused = { name: optionName, type: option.type, value: text, focused: true };
  return { id: command.id, name, type: 1, options: withinSubcommands(path, [focused]) };
}

export function commandData(
  state: State,
  user: User,
  channel: Channel,
  command: Command,
  fullName: string,
  values: OptionValues,
): object {
  const [name, ...subcommands] = fullName.split(' ');
  const { path, options } = descend(command, subcommands);
  const missing = options.find((option) => option.required && values[option.name] === undefined);
  if (missing) throw new Error(`/${fullName} needs the option ${missing.name}.`);

  const resolved: Resolved = {};
  const given = Object.entries(values).flatMap(([optionName, raw]): object[] => {
    if (raw === undefined) return [];
    const option = options.find((candidate) => candidate.name === optionName);
    if (!option) throw new Error(`/${fullName} has no option ${optionName}.`);
    const value = typeof raw === 'object' ? raw.id : raw;
    const problem = problemWith(option, value);
    if (problem !== undefined) throw new Error(`The option ${optionName} must be ${problem}.`);
    resolveInto(resolved, state, user, channel, option, String(value));
    return [{ name: optionName, type: option.type, value }];
  });

  const nested = withinSubcommands(path, given);
  return {
    id: command.id,
    name,
    type: 1,
    options: nested.length > 0 ? nested : undefined,
    resolved: Object.keys(resolved).length > 0 ? resolved : undefined,
  };
}
