// Who may run events, and whom they may ping. A manager may do anything, and a member with the hosts' role only what
// concerns events of their own.
import { PermissionFlagsBits } from 'discord.js';
import type { RoleCache } from '../../discord/gateway/role-cache.ts';
import { permissionName } from '../../discord/interactions/permissions.ts';
import type { Request } from '../../discord/interactions/request.ts';
import { settingsOf, type Settings } from '../../store/queries/settings.ts';
import { anyOf, roleIn, t, type Phrase } from '../../view/text.ts';
import type { Needs } from '../services.ts';
import { withStore } from '../with-store.ts';

const MANAGING = ['ManageEvents', 'ManageGuild'] as const;
const TO_MANAGE = anyOf(MANAGING.map(permissionName));

/** The parts of a request that say what a member and the bot may do in a channel. A scheduled start builds them. */
export type InChannel = Pick<Request, 'guildId' | 'player' | 'roles' | 'playerHas' | 'botHas'>;

const isManager = (member: InChannel): boolean => MANAGING.some((name) => member.playerHas(PermissionFlagsBits[name]));

/** Whether a member may host. The hosts' role can be @everyone, whose id is the server's and is not in `roles`. */
export const mayHost = (member: InChannel, { host_role }: Settings): boolean =>
  isManager(member) || (host_role !== null && [member.guildId, ...member.roles].includes(host_role));

/** Whether a member who may host may also end or change what `host` has set up. */
export const mayControl = (member: InChannel, host: string): boolean => host === member.player || isManager(member);

export const NOT_YOURS = t('event.host.notYours', { permissions: TO_MANAGE });

/** Whether the request is from someone who may host. If not, they are told what it takes. */
export async function isFromHost(request: Request, needs: Needs<'store' | 'roles' | 'monitor'>): Promise<boolean> {
  const { guildId } = request;
  if (isManager(request)) return true;
  const settings = await withStore(request, needs, () => needs.store.read((db) => settingsOf(db, guildId)));
  if (!settings) return false;
  if (mayHost(request, settings)) return true;
  const { host_role: role } = settings;
  request.tell(
    role !== null && needs.roles.get(guildId, role)
      ? t('event.host.needsRole', { role: { role }, permissions: TO_MANAGE })
      : t('permissions.youNeed', { permissions: TO_MANAGE }),
  );
  return false;
}

/** Why the opening of this member's event may not ping the role. Undefined if both they and the bot may ping it. */
export function whyNoPing(member: InChannel, roles: RoleCache, roleId: string): Phrase | undefined {
  const cached = roles.get(member.guildId, roleId);
  if (!cached) return t('common.roleGone');
  if (cached.isMentionable && roleId !== member.guildId) return undefined;
  const [role, permission] = [roleIn(member.guildId, roleId), permissionName('MentionEveryone')];
  if (!member.playerHas(PermissionFlagsBits.MentionEveryone)) return t('event.ping.youMayNot', { role, permission });
  return member.botHas(PermissionFlagsBits.MentionEveryone)
    ? undefined
    : t('event.ping.botMayNot', { role, permission });
}
