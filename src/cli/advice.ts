// Advice for the host that is given both at the start and by the doctor.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { OWN_FOLDER } from '../platform/installation.ts';

export const NO_MESSAGE_CONTENT =
  'Message Content is off, so players answer by button, /answer, mention or DM. To let them just type, open your application in the Developer Portal, switch on Bot > Privileged Gateway Intents > Message Content Intent, and restart.';

export const NO_USER_INSTALL =
  'User install is off. To let people play in group DMs and other servers, open your application in the Developer Portal, tick Installation > User Install, and restart.';

export const ONE_SERVER =
  'DISCORD_GUILD_ID is set, so the commands work in that server only. Unset it to play anywhere.';

// The URL itself is left out, because its path may be a secret.
export const ENDPOINT_SET =
  'An Interactions Endpoint URL is set, so Discord sends every command and button there and none to Hunch. Open your application in the Developer Portal, empty General Information > Interactions Endpoint URL, and save.';

/** Says which .env is read from the working `folder`, and points out one in Hunch's folder that may have been meant. */
export function whereTokenWasSought(folder: string, ownFolder = OWN_FOLDER): string {
  const [path, ownPath] = [join(folder, '.env'), join(ownFolder, '.env')];
  if (existsSync(path)) return `Hunch looked in the environment and in ${path}.`;
  const looked = `Hunch looked in the environment and for ${path}, which does not exist.`;
  return existsSync(ownPath)
    ? `${looked} There is one in Hunch's own folder: to use it, start Hunch from ${ownFolder}.`
    : looked;
}

export const noToken = (folder: string): string =>
  `DISCORD_TOKEN is not set: put the bot's token in the environment or in .env. ${whereTokenWasSought(folder)}`;
