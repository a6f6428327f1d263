// The text of `hunch --help`. Listing the games loads them all, so this file is imported only when it is shown.
import { LANGUAGES } from '../i18n/languages.ts';
import { consoleChoices } from './terminal/games.ts';

export const USAGE = `Usage:
  hunch                     run the bot; with no DISCORD_TOKEN, open the playground
  hunch playground          play in the browser, with no token
  hunch play GAME           play ${consoleChoices()} on this console
         [--seed S]         the same seed gives the same game
         [--language L]     ${LANGUAGES.map(({ code }) => code).join(', ')}
  hunch copy-data TARGET    copy the database to a new file or an empty postgres:// database
  hunch restore FILE        put a backup in the place of the SQLite database, and keep the replaced one
  hunch doctor              check the settings, the application and the database, and change nothing
         [--channel ID]     also post, edit and delete a few silent messages in that channel
  hunch --version           print the version`;
