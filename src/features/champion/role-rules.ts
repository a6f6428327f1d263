// Which roles can be the champion's. Anyone can win a week, so the role must give no power over other members or the server.
import { PermissionFlagsBits as Flags, PermissionsBitField, type PermissionsString } from 'discord.js';
import type { RoleCache } from '../../discord/gateway/role-cache.ts';
import type { Settings } from '../../store/queries/settings.ts';
import { allOf, t, type Phrase } from '../../view/text.ts';

/** The permissions that only let a member take part. Any other counts as power, even one that Discord adds later. */
const HARMLESS = new PermissionsBitField([
  Flags.ViewChannel,
  Flags.CreateInstantInvite,
  Flags.ChangeNickname,
  Flags.SendMessages,
  Flags.SendMessagesInThreads,
  Flags.CreatePublicThreads,
  Flags.CreatePrivateThreads,
  Flags.EmbedLinks,
  Flags.AttachFiles,
  Flags.AddReactions,
  Flags.UseExternalEmojis,
  Flags.UseExternalStickers,
  Flags.ReadMessageHistory,
  Flags.SendTTSMessages,
  Flags.SendVoiceMessages,
  Flags.SendPolls,
  Flags.Connect,
  Flags.Speak,
  Flags.Stream,
  Flags.UseSoundboard,
  Flags.UseExternalSounds,
  Flags.UseVAD,
  Flags.RequestToSpeak,
  Flags.UseApplicationCommands,
  Flags.UseEmbeddedActivities,
  Flags.UseExternalApps,
]).bitfield;

/** The most permissions that a refusal names. */
const MAX_NAMED = 3;

/** The names of these permissions. Where discord.js has two names for one, only the first is taken. */
function namesOf(bits: bigint): PermissionsString[] {
  const names = new PermissionsBitField(bits).toArray();
  return names.filter((name) => name === names.find((one) => Flags[one] === Flags[name]));
}

/** Why this role must not go to a champion. Undefined if it may. */
export function whyUnfit(roles: RoleCache, { guild_id, host_role }: Settings, roleId: string): Phrase | undefined {
  const cached = roles.get(guild_id, roleId);
  const role = { role: roleId };
  if (!cached) return t('champion.unfit.gone');
  if (roleId === guild_id) return t('champion.unfit.everyone');
  if (roleId === host_role) return t('champion.unfit.hosts', { role });
  if (cached.isManaged) return t('champion.unfit.managed', { role });
  const power = roles.grantedBy(guild_id, roleId) & ~HARMLESS;
  if (power === 0n) return undefined;
  const named = namesOf(power).slice(0, MAX_NAMED);
  const permissions = named.length > 0 ? allOf(named.map((code) => ({ code }))) : { code: String(power) };
  return t('champion.unfit.power', { role, permissions });
}
