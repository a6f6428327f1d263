import type { SlashCommandSubcommandBuilder } from 'discord.js';
import type { App, Command } from '../src/discord/interactions/command.ts';
import { described, slashCommand, subcommand, textOption } from '../src/discord/interactions/definition.ts';
import type { Options, Request } from '../src/discord/interactions/request.ts';
import { dayOf } from '../src/features/daily/game/daily.ts';
import { recountStreak } from '../src/features/daily/server-queries.ts';
import { withStore } from '../src/features/with-store.ts';
import { unhashBan } from '../src/store/queries/board-removals.ts';
import { namesContaining, type NameRow } from '../src/store/queries/names.ts';
import { setBanned } from '../src/store/queries/standings.ts';
import { t, type Phrase, type Span } from '../src/view/text.ts';

/** Discord shows no more suggestions than this. */
const MAX_SUGGESTIONS = 25;

/** A user's id: bare, in a mention, or in brackets after the name, as a suggestion shows it. */
const USER_ID = /(?:^|^<@!?|\()(\d{17,20})[>)]?$/;

function outcomeOf(removes: boolean, isChange: boolean, player: Span): Phrase {
  if (removes) return isChange ? t('moderate.removed', { player }) : t('moderate.removedAlready', { player });
  return isChange ? t('moderate.restored', { player }) : t('moderate.notRemoved', { player });
}

// Discord's list for `player` leaves out anyone who has left the server, so `name` offers the names on the boards.
const aboutPlayer = (name: string, about: Phrase): SlashCommandSubcommandBuilder =>
  subcommand(name, about)
    .addUserOption((option) => described(option, 'player', t('command.moderate.player')))
    .addStringOption(textOption('name', t('command.moderate.name'), 100).setAutocomplete(true));

const typedName = (options: Options): string => options.text('name')?.trim() ?? '';

/** The players whom this subcommand could apply to, and whose name contains what has been typed. */
function playersMatching({ guildId }: Request, options: Options, { store }: App): Promise<NameRow[]> {
  const text = typedName(options).replace(/^@/, '');
  return store.read((db) => namesContaining(db, guildId, text, options.subcommand === 'restore', MAX_SUGGESTIONS));
}

/** The id of the player whom the options name, or else the reason why they name nobody. */
async function playerNamed(request: Request, options: Options, app: App): Promise<string | Phrase> {
  const [picked, typed] = [options.text('player'), typedName(options)];
  if ((picked === undefined) === (typed === '')) return t('moderate.whom');
  const id = picked ?? USER_ID.exec(typed)?.[1];
  if (id !== undefined) return id;
  // A name that was typed out, and not picked from the suggestions, has to be one player's whole name.
  const isWholeName = ({ name }: NameRow): boolean =>
    [name, `@${name}`].some((one) => one.toLowerCase() === typed.toLowerCase());
  const [only, other] = (await playersMatching(request, options, app)).filter(isWholeName);
  return only && !other ? only.player_id : t('moderate.unclearName', { name: { typed } });
}

export default {
  definition: slashCommand('moderate', t('command.moderate'))
    .addSubcommand(aboutPlayer('remove', t('command.moderate.remove')))
    .addSubcommand(aboutPlayer('restore', t('command.moderate.restore'))),
  where: { serversOnly: t('moderate.serversOnly') },
  who: { anyOf: ['ManageMessages', 'ManageGuild'] },

  async run(request, options, app) {
    const { guildId: guild_id } = request;
    const removes = options.subcommand === 'remove';
    await withStore(request, app, async () => {
      const player_id = await playerNamed(request, options, app);
      if (typeof player_id !== 'string') return request.tell(player_id);
      const outcome = await app.store.write(async (db) => {
        await unhashBan(db, app.store, { guild_id, player_id });
        const isChange = await setBanned(db, { guild_id, player_id }, removes);
        if (isChange) await recountStreak(db, guild_id, dayOf(app.now()));
        const nameOf = await app.names.lookUp(db, guild_id, [player_id]);
        return outcomeOf(removes, isChange, { named: player_id, name: nameOf(player_id) });
      });
      request.tell(outcome);
    });
  },

  // Two players can have the same name, so each suggestion shows the id too.
  async suggest(request, options, app) {
    const players = await playersMatching(request, options, app);
    return players.map(({ name, player_id }) => ({ name: `${name} (${player_id})`, value: player_id }));
  },
} satisfies Command;
