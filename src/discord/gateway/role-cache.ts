import { PermissionFlagsBits } from 'discord.js';
import type { CachedGuild, CachedRole, GuildCache } from './guild-cache.ts';
import { permissionsOf, type Member } from './permission-bits.ts';

/** What keeps someone from giving a role to a member, or taking it: they lack Manage Roles, or a role above that one. */
export type RoleObstacle = 'noPermission' | 'notAbove';

/** Answers questions about a server's roles from what the gateway has sent, without a request. */
export interface RoleCache {
  /** Undefined if the role has been deleted. */
  get(guildId: string, roleId: string): Readonly<CachedRole> | undefined;
  /** Every permission that the role gives its members: in the whole server, or by an overwrite in any one channel. */
  grantedBy(guildId: string, roleId: string): bigint;
  /** Why a member cannot assign the role, or without a `member`, why the bot cannot. Undefined if they can. */
  obstacleTo(guildId: string, roleId: string, member?: Member): RoleObstacle | undefined;
}

/** Of two roles with the same position, the older is the higher. */
function isAbove({ roles }: CachedGuild, one: string, other: string): boolean {
  const difference = (roles.get(one)?.position ?? -1) - (roles.get(other)?.position ?? Infinity);
  return difference === 0 ? BigInt(one) < BigInt(other) : difference > 0;
}

export function createRoleCache(cache: GuildCache): RoleCache {
  return {
    get: (guildId, roleId) => cache.guild(guildId)?.roles.get(roleId),

    grantedBy(guildId, roleId) {
      const guild = cache.guild(guildId);
      return [...(guild?.channelIds ?? [])]
        .flatMap((channelId) => cache.channel(channelId)?.overwrites ?? [])
        .filter(({ id }) => id === roleId)
        .reduce((all, { allow }) => all | BigInt(allow), BigInt(guild?.roles.get(roleId)?.permissions ?? 0));
    },

    obstacleTo(guildId, roleId, given) {
      const guild = cache.guild(guildId);
      const member = given ?? guild?.bot;
      if (!guild || !member) return 'noPermission';
      if (member.id === guild.ownerId) return undefined;
      // In a channel's overwrite the same bit only allows editing that channel's permissions, so none is looked at.
      const permissions = permissionsOf(member, { guildId, roles: guild.roles, overwrites: [] });
      if (!(permissions & PermissionFlagsBits.ManageRoles)) return 'noPermission';
      return member.roles.some((own) => isAbove(guild, own, roleId)) ? undefined : 'notAbove';
    },
  };
}
