// Starts a game where it was asked for, or says why not and offers the places where it could be played.
import {
  TO_OPEN_THREAD,
  FORCED_EPHEMERAL,
  missingPermissions,
  whyBotCannotPost,
} from '../../discord/interactions/permissions.ts';
import type { Request } from '../../discord/interactions/request.ts';
import { packOptions, startButton } from '../../engine/buttons.ts';
import { isBusy } from '../../engine/match/start.ts';
import type { Launch, Start } from '../../engine/origin.ts';
import { visibilityOf, type Placement } from '../../engine/placement.ts';
import { policyOf } from '../../engine/policy.ts';
import { rejectionText } from '../../engine/rejections.ts';
import { ownerOf, type GamePlugin, type Session } from '../../engine/session.ts';
import { whyNoGame } from '../../games/game.ts';
import { ephemeralCard, type Button } from '../../view/card.ts';
import { t, type Phrase, type Span } from '../../view/text.ts';
import { GAMES } from '../games.ts';
import type { Needs } from '../services.ts';
import { isGameChannel } from '../setup/game-channels.ts';

export type LaunchNeeds = Needs<'engine' | 'store' | 'rest' | 'channels' | 'monitor'>;

/** Checks a game's options. If they make no game, the player is told why, and the result is undefined. */
export function checkOptions(request: Request, game: GamePlugin, given: object, seed?: string): Launch | undefined {
  const parsed = game.options.safeParse(given);
  if (parsed.success) return { game, options: parsed.data, seed, hasOptions: Object.keys(given).length > 0 };
  request.tell(whyNoGame(parsed.error));
  return undefined;
}

/** A start by this request's player, in its channel. */
export const startBy = (request: Request, launch: Launch, placement: Placement): Start => ({
  ...launch,
  id: request.id,
  interactionId: request.id,
  guildId: request.guildId,
  ...(request.isUserInstall && { isUserInstall: true }),
  channelId: request.channelId,
  owner: request.player,
  language: visibilityOf(placement) === 'ephemeral' ? request.language : request.publicLanguage,
  placement,
});

/** Why this player cannot have a public card here. Undefined if they can. */
export function whyNotPublic({ mayWrite, reply }: Request): Span | Span[] | undefined {
  if (!mayWrite) return rejectionText('mayNotWrite');
  return reply.isForcedEphemeral ? [FORCED_EPHEMERAL, ' ', t('userInstall.unseenCard')] : undefined;
}

/** Says which game is in the way of another. */
export function whoIsPlaying(session: Session): Phrase {
  const { game, owner, placement } = session;
  if (placement === 'private') return t('busy.private', { game: game.name });
  if (policyOf(game).hasPriority) return t('busy.event');
  const player = owner === '' ? t('busy.someone') : ownerOf(session);
  return game.audience === 'solo'
    ? t('busy.solo', { player, game: game.name })
    : t('busy.party', { player, game: game.name });
}

export const mayOpenThread = (request: Request): boolean =>
  request.mayWrite && TO_OPEN_THREAD.every((permission) => request.playerHas(permission));

/** The "Play privately" button, if there is one. A party cannot be private, so its command's solo game stands in. */
export function playPrivatelyButtons({ game, options, seed }: Launch): Button[] {
  const solo = [game, ...GAMES].find((one) => one.audience === 'solo' && one.listing.command === game.listing.command);
  return solo ? [startButton(t('button.playPrivately'), 'private', solo.kind, packOptions(options), seed)] : [];
}

export async function launchHere(
  request: Request,
  needs: LaunchNeeds,
  launch: Launch,
  wantsPrivate: boolean,
): Promise<void> {
  const { reply, isUserInstall, channelId } = request;
  const { game, options, seed } = launch;
  const isSolo = game.audience === 'solo';
  if (wantsPrivate && !isSolo) return request.tell(t('start.noPrivateParty'));
  // Where Discord would make the game ephemeral anyway, it should not occupy the channel.
  const isPrivate = wantsPrivate || (isSolo && reply.isForcedEphemeral);

  function offerElsewhere(why: Span | Span[]): void {
    const offersThread =
      request.channelKind === 'text' &&
      !isUserInstall &&
      needs.channels.timedOutUntil(channelId) === undefined &&
      mayOpenThread(request) &&
      missingPermissions(request, TO_OPEN_THREAD) === undefined;
    const buttons = [
      ...(isSolo && !isPrivate ? playPrivatelyButtons(launch) : []),
      ...(offersThread ? [startButton(t('button.playInThread'), 'thread', game.kind, packOptions(options), seed)] : []),
    ];
    void reply.show({ ...ephemeralCard(why), buttons }, 'ephemeral');
  }

  if (!isPrivate) {
    if (!(await isGameChannel(request, needs, playPrivatelyButtons(launch)))) return;
    const obstacle = whyNotPublic(request) ?? (isUserInstall ? undefined : await whyBotCannotPost(request, needs));
    if (obstacle !== undefined) return offerElsewhere(obstacle);
    // In a user install, only this interaction's answer can carry the first card.
    if (isUserInstall) reply.deferAs('public');
  }

  const placement = isPrivate ? 'private' : isUserInstall ? 'userInstall' : 'channel';
  const started = await needs.engine.start({ ...startBy(request, launch, placement), reply });
  if (isBusy(started)) offerElsewhere(whoIsPlaying(started.busy));
  else request.conclude(started);
}
