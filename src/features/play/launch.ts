import { setTimeout as sleep } from 'node:timers/promises';
import { ChannelType, RequestMethod, Routes, type APIChannel } from 'discord.js';
import { note, say, type Button, type Phrase, type Span } from '../../view/card.ts';
import { whyNoGame, type Game } from '../../games/game.ts';
import { gameOfKind, GAMES } from '../games.ts';
import { packOptions, startButton, unpackOptions } from '../../engine/buttons.ts';
import { isBusy } from '../../engine/match.ts';
import { isObjection, wordsFor } from '../../engine/rejections.ts';
import { policyOf } from '../../engine/policy.ts';
import type { Launch, Start } from '../../engine/ports.ts';
import { PRIVATE, PUBLIC, starterOf, type Placement, type Session } from '../../engine/session.ts';
import { textOf } from '../../view/localize.ts';
import { whyDenied } from '../../discord/interactions/access.ts';
import type { Action, App } from '../../discord/interactions/command.ts';
import { isGameChannel } from '../setup/game-channels.ts';
import {
  missingPermissions,
  MUTED,
  needsMember,
  TO_OPEN_THREAD,
  whyNotHere,
} from '../../discord/interactions/permissions.ts';
import { createRecent } from '../../platform/recent.ts';
import type { Request } from '../../discord/interactions/request.ts';
import { callAsBot } from '../../discord/transport.ts';

/** Time to follow the link into the thread before the first numbers show. */
const WALK_MS = 5000;

export function whoIsPlaying(session: Session): Phrase {
  const { game, owner, holds } = session;
  if (holds === 'place') return say('busy.private', { game: game.name });
  if (policyOf(game).outranks) return say('busy.event');
  const player = owner === '' ? say('busy.someone') : starterOf(session);
  return game.audience === 'solo'
    ? say('busy.solo', { player, game: game.name })
    : say('busy.party', { player, game: game.name });
}

const mayOpenThread = (request: Request): boolean =>
  request.mayWrite && TO_OPEN_THREAD.every((permission) => request.playerHas(permission));

/** A party cannot be private, so its command's solo game stands in. */
function privately({ game, options, seed }: Launch): Button[] {
  const solo = [game, ...GAMES].find((one) => one.audience === 'solo' && one.listing.command === game.listing.command);
  return solo ? [startButton(say('button.playPrivately'), 'private', solo.kind, packOptions(options), seed)] : [];
}

/** Refuses, and offers the other places where the game could be played. */
function offerElsewhere(
  request: Request,
  { transport }: App,
  launch: Launch,
  why: Span | Span[],
  isPrivate = false,
): void {
  const { game, options, seed } = launch;
  const offersThread =
    request.place === 'text' &&
    !request.isGuest &&
    transport.channels.timedOutUntil(request.channelId) === undefined &&
    mayOpenThread(request) &&
    missingPermissions(request, TO_OPEN_THREAD) === undefined;
  const buttons = [
    ...(game.audience === 'solo' && !isPrivate ? privately(launch) : []),
    ...(offersThread ? [startButton(say('button.playInThread'), 'thread', game.kind, packOptions(options), seed)] : []),
  ];
  void request.reply.show({ ...note(why), buttons }, 'player');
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
  ...(request.isGuest && { isGuest: true }),
  channelId: request.channelId,
  owner: request.player,
  language: placement.seenBy === 'player' ? request.language : request.publicLanguage,
  placement,
});

/** Why the others here would not see a card that this player causes, if they would not. */
export function whyUnseen({ mayWrite, reply }: Request): Span | Span[] | undefined {
  if (!mayWrite) return wordsFor('mayNotWrite');
  return reply.isMuted ? [MUTED, ' ', say('guest.unseenCard')] : undefined;
}

export async function launchHere(request: Request, app: App, launch: Launch, wantsPrivate: boolean): Promise<void> {
  const { reply, isGuest } = request;
  const isSolo = launch.game.audience === 'solo';
  if (wantsPrivate && !isSolo) return request.tell(say('start.noPrivateParty'));
  // Discord would make it private anyway, and then it should not hold the channel.
  const isPrivate = wantsPrivate || (isSolo && reply.isMuted);
  if (!isPrivate) {
    if (!(await isGameChannel(request, app, privately(launch)))) return;
    const obstacle = whyUnseen(request) ?? (isGuest ? undefined : await whyNotHere(request, app.transport));
    if (obstacle !== undefined) return offerElsewhere(request, app, launch, obstacle);
    // A guest has no other way to show the first card.
    if (isGuest) reply.expectIn('channel');
  }

  const placement: Placement = isPrivate ? PRIVATE : { ...PUBLIC, ...(isGuest && { reach: 'tokens' }) };
  const started = await app.sessions.start({ ...startBy(request, launch, placement), reply });
  if (isBusy(started)) offerElsewhere(request, app, launch, whoIsPlaying(started.busy), isPrivate);
  else request.conclude(started);
}

const isFirstThreadFrom = createRecent(500);

async function launchInThread(request: Request, app: App, launch: Launch): Promise<void> {
  if (request.isGuest) return request.tell(needsMember(request));
  if (!(await isGameChannel(request, app, privately(launch)))) return;
  const obstacle = mayOpenThread(request) ? missingPermissions(request, TO_OPEN_THREAD) : say('thread.notForYou');
  if (obstacle !== undefined) return request.tell(obstacle);
  if (!isFirstThreadFrom(request.reply.source?.messageId ?? request.id)) return request.tell(say('thread.already'));

  request.reply.expectIn('clicked');
  /** False if another copy of the bot was first, or the player has not been told where to go. */
  const answer = async (words: Span | Span[]): Promise<boolean> =>
    (await request.reply.replace(note(words))) !== undefined;
  const name = textOf(say('thread.name', { game: launch.game.name }), request.publicLanguage);
  // Not repeated on failure: creating a thread has no nonce.
  const body = { name, type: ChannelType.PublicThread, auto_archive_duration: 60 };
  const call = { method: RequestMethod.Post, route: Routes.threads(request.channelId), body };
  const thread = await callAsBot<APIChannel>(app.transport, { urgency: 'reply', by: request.player }, call);
  if (thread.failed) return void answer(say('thread.refused'));

  const channelId = thread.body.id;
  const isTimed = launch.game.opensWithFlash === true;
  const link = say('thread.opened', { thread: { channel: channelId } });
  if (!(await answer(isTimed ? [link, ' ', say('thread.soon')] : link))) return;
  if (isTimed) await sleep(WALK_MS);
  const started = await app.sessions.start({ ...startBy(request, launch, PUBLIC), channelId });
  if (!isBusy(started) && isObjection(started)) request.reply.amend(note(wordsFor(started)));
}

/** Play again, Play privately and Play in a thread. */
export const startAction: Action = async (request, [where, kind = '', options = '', ...seed], app) => {
  const game = gameOfKind(kind);
  const command = game && app.commands.get(game.listing.command);
  if (!game || !command || !policyOf(game).playAgain) return request.conclude('over');
  // The button does what the game's command would, and for the same people.
  const denial = whyDenied(command, request);
  if (denial) return request.tell(denial);
  const launch = prepare(request, game, unpackOptions(options), seed.length > 0 ? seed.join(':') : undefined);
  if (launch)
    await (where === 'thread'
      ? launchInThread(request, app, launch)
      : launchHere(request, app, launch, where === 'private'));
};
