// An app is installed to a server or to a user's account. This file decides what each kind of install allows, and
// where.
import type { Channel, Command, Owners, User } from './model.ts';
import { isLockedOut, may, maySend, mayUseCommand } from './permissions.ts';
import { commandsIn, ENTRY_POINT, guildOf, type State } from './state.ts';

const INSTALL_TYPES = { server: 0, user: 1 };
const CONTEXTS = { server: 0, botDm: 1, privateChat: 2 };
const DEFAULT_CONTEXTS = [CONTEXTS.server, CONTEXTS.botDm];

export const supportedInstalls = ({ options }: State): number[] =>
  options.userInstall ? [INSTALL_TYPES.server, INSTALL_TYPES.user] : [INSTALL_TYPES.server];

export function contextOf({ guildId, kind }: Channel): number {
  if (guildId !== undefined) return CONTEXTS.server;
  return kind === 'dm' ? CONTEXTS.botDm : CONTEXTS.privateChat;
}

/** The id of the server whose install covers this channel. For the bot's DM, Discord gives '0'. */
function serverOwner(state: State, channel: Channel): string | undefined {
  if (channel.kind === 'dm') return '0';
  return guildOf(state, channel)?.isInstalled ? channel.guildId : undefined;
}

/** The installs that let this person use the command here. With none, their client does not list it. */
export function ownersOfCommand(state: State, user: User, channel: Channel, command: Command): Owners {
  if (command.guild_id !== undefined) return { server: serverOwner(state, channel) };
  if (!(command.contexts ?? DEFAULT_CONTEXTS).includes(contextOf(channel))) return {};
  const types = command.integration_types ?? [];
  return {
    server: types.includes(INSTALL_TYPES.server) ? serverOwner(state, channel) : undefined,
    user: types.includes(INSTALL_TYPES.user) && state.installers.has(user.id) ? user.id : undefined,
  };
}

export const usableCommands = (state: State, user: User, channel: Channel): Command[] =>
  commandsIn(state, channel.guildId).filter((command) => {
    const owners = ownersOfCommand(state, user, channel, command);
    const isCovered = owners.server !== undefined || owners.user !== undefined;
    return isCovered && command.type !== ENTRY_POINT && mayUseCommand(state, user, channel, command);
  });

/**
 * The installs that authorise a click or a modal: those of the interaction that led to it, as far as they still exist.
 * A message that the bot sent to the channel has no such interaction, so the server's install authorises its clicks.
 */
export const inheritedOwners = (state: State, channel: Channel, earlier: Owners | undefined): Owners => ({
  server: !earlier || earlier.server !== undefined ? serverOwner(state, channel) : undefined,
  user: state.installers.has(earlier?.user ?? '') ? earlier?.user : undefined,
});

/** Whether Discord makes a reply ephemeral. A user-installed app may post in public only where that user could. */
export function forcesEphemeral(state: State, user: User, channel: Channel, owners: Owners): boolean {
  const guild = guildOf(state, channel);
  if (!guild || owners.server !== undefined) return false;
  if (!maySend(state, user, channel) || isLockedOut(state, user, channel)) return true;
  return !guild.isInstalled && !may(state, user, channel, 'UseExternalApps');
}

/**
 * Whether the bot has never been in this channel. A bot can miss its removal, but a request for such a channel is a
 * bug.
 */
export const hasNeverHadBot = (state: State, channel: Channel): boolean =>
  channel.members !== undefined || guildOf(state, channel)?.hasHadBot === false;
