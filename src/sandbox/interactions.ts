// Starts an interaction and its three-second deadline. The bot's answers come in through routes/interactions.ts.
import { randomBytes } from 'node:crypto';
import { dispatch } from './events.ts';
import { contextOf } from './installs.ts';
import type { Channel, Interaction, Outcome, User } from './model.ts';
import { channelPayload, fullMemberPayload, messagePayload, ownersPayload, userPayload } from './payloads.ts';
import { bitsOf, permissionsOf } from './permissions.ts';
import { guildOf, type State } from './state.ts';

export const INTERACTION_TYPES = { command: 2, click: 3, autocomplete: 4, modalSubmit: 5 };
const DEADLINE_MS = 3000;
/** The `app_permissions` that Discord reports where the bot is not a member. */
const NON_MEMBER_PERMISSIONS = bitsOf(['AttachFiles', 'EmbedLinks', 'MentionEveryone']);

type Cause = Pick<Interaction, 'type' | 'commandName' | 'source' | 'owners'> & { data: object };

function appPermissions(state: State, channel: Channel): bigint {
  if (guildOf(state, channel)?.absent.has(state.bot.id) === false) return permissionsOf(state, state.bot, channel);
  return channel.members ? NON_MEMBER_PERMISSIONS : NON_MEMBER_PERMISSIONS | bitsOf(['UseExternalEmojis']);
}

function placePayload(state: State, user: User, channel: Channel): object {
  const guild = guildOf(state, channel);
  if (!guild) return { user: userPayload(user) };
  return {
    guild_id: guild.id,
    guild: { id: guild.id, locale: 'en-US', features: [] },
    guild_locale: 'en-US',
    member: { ...fullMemberPayload(guild, user), permissions: String(permissionsOf(state, user, channel)) },
  };
}

function issueToken(state: State, details: Omit<Interaction, 'answered'>): Interaction {
  let resolve: (outcome: Outcome) => void;
  const interaction: Interaction = { ...details, answered: new Promise((settle) => (resolve = settle)) };

  const deadline = setTimeout(() => {
    const name = interaction.commandName === undefined ? 'a button, menu or modal' : `/${interaction.commandName}`;
    state.violations.push({ kind: 'missed deadline', detail: `No answer to ${name} (${interaction.id})` });
    settle({ kind: 'timed out' });
  }, DEADLINE_MS).unref();

  function settle(outcome: Outcome): void {
    clearTimeout(deadline);
    interaction.outcome = outcome;
    if (outcome.kind !== 'timed out') interaction.answeredAt = state.clock.now();
    resolve(outcome);
  }

  const expiresAt = state.clock.now() + state.options.tokenLifetimeMs;
  state.tokens.set(interaction.token, { interaction, expiresAt, followUps: 0, settle });
  return interaction;
}

export function startInteraction(state: State, user: User, channel: Channel, { data, ...cause }: Cause): Interaction {
  const id = state.nextId();
  const token = randomBytes(24).toString('hex');
  const interaction = issueToken(state, {
    id,
    token,
    user,
    channelId: channel.id,
    createdAt: state.clock.now(),
    ...cause,
  });
  const guild = guildOf(state, channel);
  if (guild?.unavailable || state.options.interactionsEndpointUrl) return interaction;

  const goesToFirstShard = guild?.absent.has(state.bot.id) && state.options.strangersShard === 'first';
  dispatch(state, {
    name: 'INTERACTION_CREATE',
    guildId: goesToFirstShard ? undefined : channel.guildId,
    data: {
      id,
      token,
      data,
      type: cause.type,
      version: 1,
      application_id: state.bot.id,
      channel_id: channel.id,
      channel: state.options.describesChannel ? channelPayload(state, channel, user) : undefined,
      message: cause.source && messagePayload(state, cause.source),
      locale: user.locale,
      entitlements: [],
      attachment_size_limit: 10 * 1024 * 1024,
      context: contextOf(channel),
      authorizing_integration_owners: ownersPayload(cause.owners),
      app_permissions: String(appPermissions(state, channel)),
      ...placePayload(state, user, channel),
    },
  });
  return interaction;
}
