// Keeps public games to the channels in which a server allows them, and tells players which those are.
import type { Request } from '../../discord/interactions/request.ts';
import { serverOf } from '../../engine/persistence/credit.ts';
import type { Sql } from '../../store/tables.ts';
import { ephemeralCard, type Button } from '../../view/card.ts';
import { allOf, t, type Phrase, type Span } from '../../view/text.ts';
import type { Needs } from '../services.ts';
import { withStore } from '../with-store.ts';
import { isAllowedIn, isLimited, listed, withoutDeleted, type GameChannels } from './channel-rules.ts';
import { channelRulesOf } from './queries.ts';

export const channelList = (channels: string[]): Span => allOf(channels.map((channel) => ({ channel })));

export const gameChannelsOf = async (
  db: Sql,
  { channels }: Needs<'channels'>,
  guildId: string,
): Promise<GameChannels> => withoutDeleted({ guildId, rules: await channelRulesOf(db, guildId), cache: channels });

/** Where public games are played, as the end of a sentence: "only in #games". */
export function whereGamesAre(server: GameChannels): Phrase {
  const [hasAllowed, hasForbidden] = [listed(server, true).length > 0, listed(server, false).length > 0];
  const [allowed, forbidden] = [channelList(listed(server, true)), channelList(listed(server, false))];
  if (isLimited(server) && !hasAllowed) return t('setup.where.nowhere');
  if (isLimited(server))
    return hasForbidden ? t('setup.where.onlyExcept', { allowed, forbidden }) : t('setup.where.only', { allowed });
  if (!hasForbidden) return t('setup.where.anywhere');
  return hasAllowed ? t('setup.where.exceptBut', { allowed, forbidden }) : t('setup.where.except', { forbidden });
}

/** The sentence that tells a player which the game channels are. Undefined if every channel is one. */
export const gameChannelsNotice = (server: GameChannels): Phrase | undefined =>
  server.rules.size === 0 ? undefined : t('start.elsewhere', { where: whereGamesAre(server) });

/** Whether a public game may start here. If not, the player is told where it may, with the `offers` as buttons. */
export async function isGameChannel(
  request: Request,
  needs: Needs<'store' | 'channels' | 'monitor'>,
  offers: Button[] = [],
): Promise<boolean> {
  const { guildId, channelId, parentId } = request;
  if (serverOf(request) === '') return true;
  const server = await withStore(request, needs, () => needs.store.read((db) => gameChannelsOf(db, needs, guildId)));
  if (!server) return false;
  const notice = gameChannelsNotice(server);
  if (!notice || isAllowedIn(server, parentId ?? channelId)) return true;
  const privately = offers.length > 0 ? t('start.privatelyHere') : t('start.onlySoloHere');
  void request.reply.show({ ...ephemeralCard(notice, privately), buttons: offers }, 'ephemeral');
  return false;
}
