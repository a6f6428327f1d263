// Checks whether the Add App button on the bot's profile adds it to a server, and who may add it.
import { ApplicationIntegrationType, ChannelType, OAuth2Scopes, PermissionFlagsBits } from 'discord.js';
import type { APIApplication } from 'discord.js';
import { forGamesIn } from '../../discord/interactions/permissions.ts';
import { ok, warn, type Finding } from './finding.ts';
import { namesOf } from './permissions.ts';

const WHERE =
  'Open your application in the Developer Portal, and under Installation > Default Install Settings > Guild Install';

/** The Add App button uses the default install link, which for a new application lacks the `bot` scope. */
export function checkInstallLink(application: APIApplication): Finding {
  if (application.custom_install_url)
    return ok('The Add App button opens your own link, which should lead to the invite link that a start prints.');
  const forServers = application.integration_types_config?.[ApplicationIntegrationType.GuildInstall];
  const defaults = forServers?.oauth2_install_params ?? application.install_params;
  if (!defaults) return ok('There is none for servers, so they add the bot by the invite link that a start prints.');

  const needed = forGamesIn(ChannelType.GuildText);
  if (!defaults.scopes.includes(OAuth2Scopes.Bot)) {
    return warn(
      `The Add App button adds only the commands to a server, and not the bot. ${WHERE} add the scope bot, with the permissions ${namesOf(needed)}.`,
    );
  }
  const asked = BigInt(defaults.permissions);
  const missing = needed.filter((permission) => !(asked & (permission | PermissionFlagsBits.Administrator)));
  return missing.length === 0
    ? ok('The Add App button adds the bot, with all the permissions that it uses.')
    : warn(`The Add App button does not ask for all that the bot uses. ${WHERE} add ${namesOf(missing)}.`);
}

export function checkInvites({ bot_public, bot_require_code_grant }: APIApplication): Finding {
  if (bot_require_code_grant) {
    return warn(
      'No invite link works, since the bot demands a code grant, which Hunch does not carry out. Open your application in the Developer Portal, switch off Bot > Requires OAuth2 Code Grant, and save.',
    );
  }
  return bot_public
    ? ok('Anyone with the link can add the bot to their server. To keep that to yourself, switch off Bot > Public Bot.')
    : ok('Only you can add the bot to a server. To let others, switch on Bot > Public Bot in the Developer Portal.');
}
