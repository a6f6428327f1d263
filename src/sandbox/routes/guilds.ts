// The routes under /guilds: the roles and members of a guild that the bot is in.
import { ApiError } from '../errors.ts';
import type { Guild, Role, User } from '../model.ts';
import { fullMemberPayload, rolePayload } from '../payloads.ts';
import { mayInGuild } from '../permissions.ts';
import { giveRole, isAbove, isEveryone, rolesOf, takeRole } from '../roles.ts';
import type { State } from '../state.ts';
import { route, type Call, type Route } from './route.ts';

function joinedGuild(state: State, { params }: Call): Guild {
  const guild = state.guilds.get(params.guild ?? '');
  if (!guild || guild.absent.has(state.bot.id)) throw new ApiError(10004);
  return guild;
}

function memberOf(state: State, guild: Guild, { params }: Call): User {
  const user = state.users.get(params.user ?? '');
  if (!user || guild.absent.has(user.id)) throw new ApiError(10007);
  return user;
}

/** The role in the path, if the bot may give and take it. The member's own rank does not matter for that. */
function assignableRole(state: State, guild: Guild, { params }: Call): Role {
  const role = guild.roles.get(params.role ?? '');
  if (!role) throw new ApiError(10011);
  if (isEveryone(role)) throw new ApiError(50028);
  const outranksRole = rolesOf(guild, state.bot).some((own) => isAbove(own, role));
  if (!mayInGuild(state, guild, state.bot, 'ManageRoles') || !outranksRole || role.managed) throw new ApiError(50013);
  return role;
}

const getRoles = (state: State, call: Call): object => [...joinedGuild(state, call).roles.values()].map(rolePayload);

function getMember(state: State, call: Call): object {
  const guild = joinedGuild(state, call);
  return fullMemberPayload(guild, memberOf(state, guild, call));
}

function addMemberRole(state: State, call: Call): undefined {
  const guild = joinedGuild(state, call);
  giveRole(state, memberOf(state, guild, call), assignableRole(state, guild, call));
}

function removeMemberRole(state: State, call: Call): undefined {
  const guild = joinedGuild(state, call);
  takeRole(state, memberOf(state, guild, call), assignableRole(state, guild, call));
}

export const GUILD_ROUTES: Route[] = [
  route('getRoles', 'GET /guilds/:guild/roles', getRoles),
  route('getMember', 'GET /guilds/:guild/members/:user', getMember),
  route('addMemberRole', 'PUT /guilds/:guild/members/:user/roles/:role', addMemberRole),
  route('removeMemberRole', 'DELETE /guilds/:guild/members/:user/roles/:role', removeMemberRole),
];
