import { setTimeout as sleep } from 'node:timers/promises';
import { ChannelType, RequestMethod, Routes, type APIChannel } from 'discord.js';
import { accessRejection } from '../../discord/interactions/access.ts';
import type { Action, App } from '../../discord/interactions/command.ts';
import {
  FORCED_EPHEMERAL,
  missingPermissions,
  needsMember,
  TO_OPEN_THREAD,
  whyNotHere,
} from '../../discord/interactions/permissions.ts';
import type { Request } from '../../discord/interactions/request.ts';
import { callAsBot } from '../../discord/rest/rest.ts';
import { packOptions, startButton, unpackOptions } from '../../engine/buttons.ts';
import { isBusy } from '../../engine/match.ts';
import type { Launch, Start } from '../../engine/origin.ts';
import { visibilityOf, type Placement } from '../../engine/placement.ts';
import { policyOf } from '../../engine/policy.ts';
import { isRejection, wordsFor } from '../../engine/rejections.ts';
import { starterOf, type Session } from '../../engine/session.ts';
import { whyNoGame, type Game } from '../../games/game.ts';
import { createRecent } from '../../platform/recent.ts';
import { ephemeralCard, type Button } from '../../view/card.ts';
import { textOf } from '../../view/localize.ts';
import { t, type Phrase, type Span } from '../../view/text.ts';
import { gameOfKind, GAMES } from '../games.ts';
import { isGameChannel } from '../setup/game-channels.ts';

/** Time to follow the link into the thread before the first numbers show. */
const WALK_MS = 5000;

export function whoIsPlaying(session: Session): Phrase {
  const { game, owner, placement } = session;
  if (placement === 'private') return t('busy.private', { game: game.name });
  if (policyOf(game).outranks) return t('busy.event');
  const player = owner === '' ? t('busy.someone') : starterOf(session);
  return game.audience === 'solo'
    ? t('busy.solo', { player, game: game.name })
    : t('busy.party', { player, game: game.name });
}

const mayOpenThread = (request: Request): boolean =>
  request.mayWrite && TO_OPEN_THREAD.every((permission) => request.playerHas(permission));

/** A party cannot be private, so its command's solo game stands in. */
function privately({ game, options, seed }: Launch): Button[] {
  const solo = [game, ...GAMES].find((one) => one.audience === 'solo' && one.listing.command === game.listing.command);
  return solo ? [startButton(t('button.playPrivately'), 'private', solo.kind, packOptions(options), seed)] : [];
}

/** Refuses, and offers the other places where the game could be played. */
function offerElsewhere(
  request: Request,
  { channels }: App,
  launch: Launch,
  why: Span | Span[],
  isPrivate = false,
): void {
  const { game, options, seed } = launch;
  const offersThread =
    request.place === 'text' &&
    !request.isUserInstall &&
    channels.timedOutUntil(request.channelId) === undefined &&
    mayOpenThread(request) &&
    missingPermissions(request, TO_OPEN_THREAD) === undefined;
  const buttons = [
    ...(game.audience === 'solo' && !isPrivate ? privately(launch) : []),
    ...(offersThread ? [startButton(t('button.playInThread'), 'thread', game.kind, packOptions(options), seed)] : []),
  ];
  void request.reply.show({ ...ephemeralCard(why), buttons }, 'ephemeral');
}

/** Checks a game's options. If they make no game, the player is told why. */
export function prepare(request: Request, game: Game, given: object, seed?: string): Launch | undefined {
  const parsed = game.options.safeParse(given);
  if (parsed.success) return { game, options: parsed.data, seed, hasOptions: Object.keys(given).length > 0 };
  request.tell(whyNoGame(parsed.error));
  return undefined;
}

/** A start by this request, in its channel. */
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

/** Why the others here would not see a card that this player causes, if they would not. */
export function whyUnseen({ mayWrite, reply }: Request): Span | Span[] | undefined {
  if (!mayWrite) return wordsFor('mayNotWrite');
  return reply.isForcedEphemeral ? [FORCED_EPHEMERAL, ' ', t('userInstall.unseenCard')] : undefined;
}

export async function launchHere(request: Request, app: App, launch: Launch, wantsPrivate: boolean): Promise<void> {
  const { reply, isUserInstall } = request;
  const isSolo = launch.game.audience === 'solo';
  if (wantsPrivate && !isSolo) return request.tell(t('start.noPrivateParty'));
  // Discord would make it private anyway, and then it should not hold the channel.
  const isPrivate = wantsPrivate || (isSolo && reply.isForcedEphemeral);
  if (!isPrivate) {
    if (!(await isGameChannel(request, app, privately(launch)))) return;
    const obstacle = whyUnseen(request) ?? (isUserInstall ? undefined : await whyNotHere(request, app));
    if (obstacle !== undefined) return offerElsewhere(request, app, launch, obstacle);
    // A guest has no other way to show the first card.
    if (isUserInstall) reply.deferAs('public');
  }

  const placement: Placement = isPrivate ? 'private' : isUserInstall ? 'userInstall' : 'channel';
  const started = await app.engine.start({ ...startBy(request, launch, placement), reply });
  if (isBusy(started)) offerElsewhere(request, app, launch, whoIsPlaying(started.busy), isPrivate);
  else request.conclude(started);
}

const isFirstThreadFrom = createRecent(500);

async function launchInThread(request: Request, app: App, launch: Launch): Promise<void> {
  if (request.isUserInstall) return request.tell(needsMember(request));
  if (!(await isGameChannel(request, app, privately(launch)))) return;
  const obstacle = mayOpenThread(request) ? missingPermissions(request, TO_OPEN_THREAD) : t('thread.notForYou');
  if (obstacle !== undefined) return request.tell(obstacle);
  if (!isFirstThreadFrom(request.reply.source?.messageId ?? request.id)) return request.tell(t('thread.already'));

  request.reply.deferAs('update');
  /** False if another copy of the bot was first, or the player has not been told where to go. */
  const answer = async (words: Span | Span[]): Promise<boolean> =>
    (await request.reply.updateSource(ephemeralCard(words))) !== undefined;
  const name = textOf(t('thread.name', { game: launch.game.name }), request.publicLanguage);
  // Not repeated on failure: creating a thread has no nonce.
  const body = { name, type: ChannelType.PublicThread, auto_archive_duration: 60 };
  const call = { method: RequestMethod.Post, route: Routes.threads(request.channelId), body };
  const thread = await callAsBot<APIChannel>(app.rest, { priority: 'reply', by: request.player }, call);
  if (thread.failed) return void answer(t('thread.refused'));

  const channelId = thread.body.id;
  const isTimed = launch.game.opensWithFlash === true;
  const link = t('thread.opened', { thread: { channel: channelId } });
  if (!(await answer(isTimed ? [link, ' ', t('thread.soon')] : link))) return;
  if (isTimed) await sleep(WALK_MS);
  const started = await app.engine.start({ ...startBy(request, launch, 'channel'), channelId });
  if (!isBusy(started) && isRejection(started)) request.reply.editOriginal(ephemeralCard(wordsFor(started)));
}

/** Play again, Play privately and Play in a thread. */
export const startAction: Action = async (request, [where, kind = '', options = '', ...seed], app) => {
  const game = gameOfKind(kind);
  const command = game && app.commands.get(game.listing.command);
  if (!game || !command || !policyOf(game).playAgain) return request.conclude('over');
  // The button does what the game's command would, and for the same people.
  const rejection = accessRejection(command, request);
  if (rejection) return request.tell(rejection);
  const launch = prepare(request, game, unpackOptions(options), seed.length > 0 ? seed.join(':') : undefined);
  if (launch)
    await (where === 'thread'
      ? launchInThread(request, app, launch)
      : launchHere(request, app, launch, where === 'private'));
};
