// Computes permissions from roles, overwrites and timeouts, as Discord does.
import { PermissionFlagsBits, PermissionsBitField } from 'discord.js';
import type { Channel, Command, Guild, Permission, User } from './model.ts';
import { guildOf, type State } from './state.ts';

export const bitsOf = (permissions: Permission[] = []): bigint =>
  permissions.reduce((bits, name) => bits | PermissionFlagsBits[name], 0n);

export const EVERYONE_PERMISSIONS = bitsOf([
  'ViewChannel',
  'SendMessages',
  'SendMessagesInThreads',
  'CreatePublicThreads',
  'EmbedLinks',
  'AttachFiles',
  'AddReactions',
  'ReadMessageHistory',
  'UseApplicationCommands',
  'UseExternalApps',
  'Connect',
]);

/** A member's permissions before any channel's overwrites. */
function basePermissions(guild: Guild, user: User): bigint {
  const roles = guild.rolesByMember.get(user.id) ?? [];
  const bits = roles.reduce((all, role) => all | role.permissions, guild.roles.get(guild.id)?.permissions ?? 0n);
  return guild.ownerId === user.id || bits & PermissionFlagsBits.Administrator ? PermissionsBitField.All : bits;
}

function guildPermissions(state: State, guild: Guild, user: User, channel: Channel): bigint {
  if (guild.absent.has(user.id)) return 0n;
  const roles = guild.rolesByMember.get(user.id) ?? [];
  let bits = basePermissions(guild, user);
  if (bits & PermissionFlagsBits.Administrator) return bits;

  const { overwrites } = state.channels.get(channel.parentId ?? '') ?? channel;
  for (const level of [[guild.id], roles.map(({ id }) => id), [user.id]]) {
    const applying = level.flatMap((id) => overwrites.get(id) ?? []);
    for (const { deny } of applying) bits &= ~deny;
    for (const { allow } of applying) bits |= allow;
  }
  return bits;
}

export function permissionsOf(state: State, user: User, channel: Channel): bigint {
  const guild = guildOf(state, channel);
  if (guild) return guildPermissions(state, guild, user, channel);
  const members = channel.members ?? [state.bot, channel.recipient];
  return members.some((member) => member?.id === user.id) ? EVERYONE_PERMISSIONS : 0n;
}

const hasTimeout = ({ clock }: State, guild: Guild | undefined, user: User): boolean =>
  (guild?.timeouts.get(user.id) ?? 0) > clock.date();

export const isTimedOut = (state: State, user: User, channel: Channel): boolean =>
  hasTimeout(state, guildOf(state, channel), user);

/** Whether a member can use a permission that concerns the whole guild, which no overwrite changes. */
export const mayInGuild = (state: State, guild: Guild, user: User, permission: Permission): boolean =>
  !hasTimeout(state, guild, user) && (basePermissions(guild, user) & PermissionFlagsBits[permission]) !== 0n;

/**
 * Whether the user can use a permission. None counts in a channel that they cannot see, and a timeout leaves only those
 * for reading. The permissions that are reported to the bot do not show a timeout, which is the harder case for a bot.
 */
export function may(state: State, user: User, channel: Channel, permission: Permission): boolean {
  if (isTimedOut(state, user, channel) && permission !== 'ViewChannel' && permission !== 'ReadMessageHistory')
    return false;
  const isOutside = user === state.bot && channel.invited?.hasBot === false;
  const needed = bitsOf(['ViewChannel', permission, ...(isOutside ? (['ManageThreads'] as const) : [])]);
  return (permissionsOf(state, user, channel) & needed) === needed;
}

export const maySend = (state: State, user: User, channel: Channel): boolean =>
  may(state, user, channel, channel.kind === 'thread' ? 'SendMessagesInThreads' : 'SendMessages');

/** Applies `default_member_permissions`, which counts only in a server, and where '0' means administrators. */
export function mayUseCommand(state: State, user: User, channel: Channel, command: Command): boolean {
  const guild = guildOf(state, channel);
  const asked = command.default_member_permissions ?? undefined;
  if (!guild || asked === undefined || guild.allowedCommands.has(command.id)) return true;
  const needed = BigInt(asked) || PermissionFlagsBits.Administrator;
  return (permissionsOf(state, user, channel) & needed) === needed;
}

export const mayReadHistory = (state: State, channel: Channel): boolean =>
  may(state, state.bot, channel, 'ReadMessageHistory') &&
  (!channel.isVoice || may(state, state.bot, channel, 'Connect'));

export const isLockedOut = (state: State, user: User, channel: Channel): boolean =>
  channel.locked && !may(state, user, channel, 'ManageThreads');
