import { PermissionFlagsBits, PermissionsBitField } from 'discord.js';

export interface Grants {
  guildId: string;
  roles: { id: string; permissions: bigint }[];
  overwrites: { id: string; allow: bigint; deny: bigint }[];
}

/**
 * A member's permissions in a channel, worked out as Discord documents it. discord.js does this only for members in its
 * cache, which holds none but the bot.
 */
export function permissionsOf(member: { id: string; roles: string[] }, { guildId, roles, overwrites }: Grants): bigint {
  let bits = roles
    .filter(({ id }) => id === guildId || member.roles.includes(id))
    .reduce((all, role) => all | role.permissions, 0n);
  if (bits & PermissionFlagsBits.Administrator) return PermissionsBitField.All;

  // The server's id stands for @everyone.
  for (const ids of [[guildId], member.roles, [member.id]]) {
    const applying = overwrites.filter(({ id }) => ids.includes(id));
    for (const { deny } of applying) bits &= ~deny;
    for (const { allow } of applying) bits |= allow;
  }
  return bits;
}
