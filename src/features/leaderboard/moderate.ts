// Handles /moderate, with which a moderator takes a player off the server's leaderboards, or puts them back.
import type { APIApplicationCommandOptionChoice } from 'discord.js';
import { MAX_SUGGESTIONS } from '../../discord/interactions/command.ts';
import type { Options } from '../../discord/interactions/options.ts';
import type { Request } from '../../discord/interactions/request.ts';
import { reidentifyRemoval } from '../../store/queries/board-removals.ts';
import { namesContaining, type NameRow } from '../../store/queries/names.ts';
import { setRemovedFromBoards } from '../../store/queries/standings.ts';
import { t, type Phrase, type Span } from '../../view/text.ts';
import { takeRolesBack } from '../champion/grants.ts';
import { recountStreak } from '../daily/server-streak.ts';
import type { Needs } from '../services.ts';
import { withStore } from '../with-store.ts';

/** A user's id: bare, in a mention, or in brackets after the name, as a suggestion shows it. */
const USER_ID = /(?:^|^<@!?|\()(\d{17,20})[>)]?$/;

const typedName = (options: Options): string => options.text('name')?.trim() ?? '';

/** The players whom this subcommand could apply to, and whose name contains what has been typed. */
function playersMatching({ guildId }: Request, { store }: Needs<'store'>, options: Options): Promise<NameRow[]> {
  const text = typedName(options).replace(/^@/, '');
  return store.read((db) => namesContaining(db, guildId, text, options.subcommand === 'restore', MAX_SUGGESTIONS));
}

/** Two players can have the same name, so each suggestion shows the id too. */
export async function suggestPlayers(
  request: Request,
  needs: Needs<'store'>,
  options: Options,
): Promise<APIApplicationCommandOptionChoice[]> {
  const players = await playersMatching(request, needs, options);
  return players.map(({ name, player_id }) => ({ name: `${name} (${player_id})`, value: player_id }));
}

/** The id of the player whom the options name, or else the reason why they name nobody. */
async function playerNamed(request: Request, needs: Needs<'store'>, options: Options): Promise<string | Phrase> {
  const [picked, typed] = [options.text('player'), typedName(options)];
  if ((picked === undefined) === (typed === '')) return t('moderate.whom');
  const id = picked ?? USER_ID.exec(typed)?.[1];
  if (id !== undefined) return id;
  // A name that was typed out, and not picked from the suggestions, has to be the whole name of just one player.
  const isWholeName = ({ name }: NameRow): boolean =>
    [name, `@${name}`].some((one) => one.toLowerCase() === typed.toLowerCase());
  const [only, other] = (await playersMatching(request, needs, options)).filter(isWholeName);
  return only && !other ? only.player_id : t('moderate.unclearName', { name: { typed } });
}

function confirmation(removes: boolean, isChange: boolean, player: Span): Phrase {
  if (removes) return isChange ? t('moderate.removed', { player }) : t('moderate.removedAlready', { player });
  return isChange ? t('moderate.restored', { player }) : t('moderate.notRemoved', { player });
}

export async function moderate(
  request: Request,
  needs: Needs<'store' | 'names' | 'scheduler' | 'clock' | 'monitor'>,
  options: Options,
): Promise<void> {
  const { store, names, clock } = needs;
  const { guildId: guild_id } = request;
  const removes = options.subcommand === 'remove';
  await withStore(request, needs, async () => {
    const player_id = await playerNamed(request, needs, options);
    if (typeof player_id !== 'string') return request.tell(player_id);
    const done = await store.write(async (db) => {
      await reidentifyRemoval(db, store, { guild_id, player_id });
      const isChange = await setRemovedFromBoards(db, { guild_id, player_id }, removes);
      if (isChange) await recountStreak(db, guild_id, player_id, clock.now());
      if (isChange && removes) await takeRolesBack(db, { guild_id, player_id }, clock.now());
      const nameOf = await names.lookUp(db, guild_id, [player_id]);
      return confirmation(removes, isChange, { named: player_id, name: nameOf(player_id) });
    });
    needs.scheduler.check();
    request.tell(done);
  });
}
