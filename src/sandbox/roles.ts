// A guild's roles, who holds them, and their hierarchy. Each change sends the bot Discord's event for it.
import { dispatchChange } from './events.ts';
import type { Guild, Role, User } from './model.ts';
import { fullMemberPayload, rolePayload } from './payloads.ts';
import { announce, guildOf, type State } from './state.ts';

/** The position at which the bot's own role starts. It leaves room below for every role that a test adds. */
export const BOT_ROLE_POSITION = 1000;

function homeOf(state: State, role: Role): Guild {
  const guild = guildOf(state, role);
  if (guild?.roles.get(role.id) !== role) throw new Error(`The role ${role.name} is deleted, or of another sandbox.`);
  return guild;
}

export const isEveryone = ({ id, guildId }: Role): boolean => id === guildId;

/** The roles of a member, without @everyone. */
export const rolesOf = (guild: Guild, user: User): Role[] => guild.rolesByMember.get(user.id) ?? [];

/** Of two roles at one position, the one with the lower id is the higher. */
export const isAbove = (role: Role, other: Role): boolean =>
  role.position === other.position ? BigInt(role.id) < BigInt(other.id) : role.position > other.position;

/** The position just above all roles but the bot's own. */
export const nextPosition = ({ roles }: Guild): number =>
  1 + Math.max(...[...roles.values()].map(({ position, botId }) => (botId === undefined ? position : 0)));

function checkPosition(role: Role, position: number): void {
  const fits = isEveryone(role) ? position === 0 : Number.isInteger(position) && position > 0;
  if (!fits) throw new Error('@everyone is at position 0, and every other role at a whole number above it.');
}

function reportRole(state: State, role: Role, action: 'CREATE' | 'UPDATE'): void {
  dispatchChange(state, `GUILD_ROLE_${action}`, role.guildId, { guild_id: role.guildId, role: rolePayload(role) });
}

export function reportMember(state: State, user: User, guild: Guild): void {
  // Discord sends changes to other members only with a privileged intent, which the sandbox does not grant.
  if (user !== state.bot) return announce(state);
  dispatchChange(state, 'GUILD_MEMBER_UPDATE', guild.id, { ...fullMemberPayload(guild, user), guild_id: guild.id });
}

export function createRole(state: State, guild: Guild, role: Role): Role {
  checkPosition(role, role.position);
  guild.roles.set(role.id, role);
  reportRole(state, role, 'CREATE');
  return role;
}

export function updateRole(
  state: State,
  role: Role,
  changes: Partial<Pick<Role, 'permissions' | 'position' | 'mentionable'>>,
): void {
  homeOf(state, role);
  const { permissions = role.permissions, position = role.position, mentionable = role.mentionable } = changes;
  checkPosition(role, position);
  reportRole(state, Object.assign(role, { permissions, position, mentionable }), 'UPDATE');
}

export function deleteRole(state: State, role: Role): void {
  const guild = homeOf(state, role);
  if (isEveryone(role) || role.botId !== undefined) throw new Error(`The role ${role.name} cannot be deleted.`);
  guild.roles.delete(role.id);
  for (const [userId, held] of guild.rolesByMember) {
    guild.rolesByMember.set(
      userId,
      held.filter((other) => other !== role),
    );
  }
  // The holders get no event of their own: a bot has to work out that they lost the role.
  dispatchChange(state, 'GUILD_ROLE_DELETE', guild.id, { guild_id: guild.id, role_id: role.id });
}

export const hasRole = (state: State, user: User, role: Role): boolean =>
  guildOf(state, role)?.rolesByMember.get(user.id)?.includes(role) ?? false;

export function giveRole(state: State, user: User, role: Role): void {
  const guild = homeOf(state, role);
  if (hasRole(state, user, role)) return;
  guild.rolesByMember.set(user.id, [...rolesOf(guild, user), role]);
  reportMember(state, user, guild);
}

export function takeRole(state: State, user: User, role: Role): void {
  const guild = homeOf(state, role);
  if (!hasRole(state, user, role)) return;
  const kept = rolesOf(guild, user).filter((other) => other !== role);
  guild.rolesByMember.set(user.id, kept);
  reportMember(state, user, guild);
}
