import { PermissionFlagsBits, PermissionsBitField, type APIOverwrite } from 'discord.js';

export interface Member {
  id: string;
  /** The ids of the member's roles, without @everyone. */
  roles: string[];
}

/** What the permissions in a channel are computed from. */
interface PermissionSources {
  guildId: string;
  /** The permissions of each of the server's roles, by the role's id. */
  roles: ReadonlyMap<string, { permissions: string }>;
  overwrites: APIOverwrite[];
}

/**
 * Computes a member's permissions in a channel, in the order that Discord documents: the roles, and then the channel's
 * overwrites for @everyone, for the roles and for the member. Ownership and timeouts are left to the caller.
 */
export function permissionsOf(member: Member, { guildId, roles, overwrites }: PermissionSources): bigint {
  // The id of the @everyone role is the server's id.
  let bits = [guildId, ...member.roles].reduce((all, id) => all | BigInt(roles.get(id)?.permissions ?? 0), 0n);
  if (bits & PermissionFlagsBits.Administrator) return PermissionsBitField.All;

  // A member can still list a role that has just been deleted.
  for (const ids of [[guildId], member.roles.filter((id) => roles.has(id)), [member.id]]) {
    const applying = overwrites.filter(({ id }) => ids.includes(id));
    for (const { deny } of applying) bits &= ~BigInt(deny);
    for (const { allow } of applying) bits |= BigInt(allow);
  }
  return bits;
}
