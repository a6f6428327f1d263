import { setTimeout as sleep } from 'node:timers/promises';
import { ChannelType, RequestMethod, Routes, type APIChannel } from 'discord.js';
import { note, type Button, type Span } from '../card.ts';
import type { Game } from '../games/game.ts';
import { gameOfKind, GAMES } from '../games/index.ts';
import { packOptions, startButton, unpackOptions } from '../sessions/buttons.ts';
import { isBusy } from '../sessions/match.ts';
import { isObjection, wordsFor } from '../sessions/objections.ts';
import { policyOf } from '../sessions/policy.ts';
import type { Launch, Start } from '../sessions/ports.ts';
import { PRIVATE, PUBLIC, type Placement, type Session } from '../sessions/session.ts';
import { whyDenied } from './access.ts';
import type { Action, App } from './command.ts';
import { isGameChannel } from './game-channels.ts';
import { missingPermissions, MUTED, needsMember, TO_OPEN_THREAD, whyNotHere } from './permissions.ts';
import { createRecent } from './recent.ts';
import type { Request } from './request.ts';
import { callAsBot } from './transport.ts';

/** Time to follow the link into the thread before the first numbers show. */
const WALK_MS = 5000;

const WORDS = {
  noPrivateParty: 'A party is for the whole channel, so it cannot be private. Leave out private or mode.',
  muted: `${MUTED} Nobody else would see the game's card.`,
  noThreadsForYou: 'You may not start a thread here, so I cannot start one for you.',
  noThread: 'Discord did not let me open a thread. Try again, or play privately.',
  threadAlready: 'I have already opened a thread for you from this message.',
  inThread: (channel: string, soon: boolean): Span[] => [
    '🧵 Your game is in ',
    { channel },
    soon ? '. It starts in five seconds.' : '.',
  ],
};

export function whoIsPlaying({ game, owner, holds }: Session): Span[] {
  if (holds === 'place')
    return [`You are already playing ${game.name} privately here. Start it again to see it, or stop it first.`];
  if (policyOf(game).outranks) return ['An event is running in this channel: see /event status.'];
  const who: Span = owner === '' ? 'Someone' : { player: owner };
  return [
    who,
    game.audience === 'solo'
      ? ` is playing ${game.name} in this channel.`
      : ` has started a ${game.name} here, which you can join.`,
  ];
}

const mayOpenThread = (request: Request): boolean =>
  request.mayWrite && TO_OPEN_THREAD.every((permission) => request.playerHas(permission));

/** A party cannot be private, so its command's solo game stands in. */
function privately({ game, options, seed }: Launch): Button[] {
  const solo = [game, ...GAMES].find((one) => one.audience === 'solo' && one.listing.command === game.listing.command);
  return solo ? [startButton('Play privately', 'private', solo.kind, packOptions(options), seed)] : [];
}

/** Refuses, and offers the other places where the game could be played. */
function offerElsewhere(request: Request, launch: Launch, why: Span | Span[], isPrivate = false): void {
  const { game, options, seed } = launch;
  const offersThread =
    request.place === 'text' &&
    !request.isGuest &&
    mayOpenThread(request) &&
    missingPermissions(request, TO_OPEN_THREAD) === undefined;
  const buttons = [
    ...(game.audience === 'solo' && !isPrivate ? privately(launch) : []),
    ...(offersThread ? [startButton('Play in a thread', 'thread', game.kind, packOptions(options), seed)] : []),
  ];
  void request.reply.show({ ...note(why), buttons }, 'player');
}

/** Checks a game's options. If they make no game, the player is told why. */
export function prepare(request: Request, game: Game, given: object, seed?: string): Launch | undefined {
  const parsed = game.options.safeParse(given);
  if (parsed.success) return { game, options: parsed.data, seed, hasOptions: Object.keys(given).length > 0 };
  request.tell(parsed.error.issues[0]?.message ?? wordsFor('broken'));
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
  placement,
});

/** Why the others here would not see a card that this player causes, if they would not. */
export function whyUnseen({ mayWrite, reply }: Request): Span | Span[] | undefined {
  if (!mayWrite) return wordsFor('mayNotWrite');
  return reply.isMuted ? WORDS.muted : undefined;
}

export async function launchHere(request: Request, app: App, launch: Launch, wantsPrivate: boolean): Promise<void> {
  const { reply, isGuest } = request;
  const isSolo = launch.game.audience === 'solo';
  if (wantsPrivate && !isSolo) return request.tell(WORDS.noPrivateParty);
  // Discord would make it private anyway, and then it should not hold the channel.
  const isPrivate = wantsPrivate || (isSolo && reply.isMuted);
  if (!isPrivate) {
    if (!(await isGameChannel(request, app, privately(launch)))) return;
    const obstacle = whyUnseen(request) ?? (isGuest ? undefined : await whyNotHere(request, app.transport));
    if (obstacle !== undefined) return offerElsewhere(request, launch, obstacle);
    // A guest has no other way to show the first card.
    if (isGuest) reply.expectIn('channel');
  }

  const placement: Placement = isPrivate ? PRIVATE : { ...PUBLIC, ...(isGuest && { reach: 'tokens' }) };
  const started = await app.sessions.start({ ...startBy(request, launch, placement), reply });
  if (isBusy(started)) offerElsewhere(request, launch, whoIsPlaying(started.busy), isPrivate);
  else request.conclude(started);
}

const isFirstThreadFrom = createRecent(500);

async function launchInThread(request: Request, app: App, launch: Launch): Promise<void> {
  if (request.isGuest) return request.tell(needsMember(request));
  if (!(await isGameChannel(request, app, privately(launch)))) return;
  const obstacle = mayOpenThread(request) ? missingPermissions(request, TO_OPEN_THREAD) : WORDS.noThreadsForYou;
  if (obstacle !== undefined) return request.tell(obstacle);
  if (!isFirstThreadFrom(request.reply.source?.messageId ?? request.id)) return request.tell(WORDS.threadAlready);

  request.reply.expectIn('clicked');
  /** False if another copy of the bot was first, or the player has not been told where to go. */
  const answer = async (words: Span | Span[]): Promise<boolean> =>
    (await request.reply.replace(note(words))) !== undefined;
  // Not repeated on failure: creating a thread has no nonce.
  const body = { name: `Hunch: ${launch.game.name}`, type: ChannelType.PublicThread, auto_archive_duration: 60 };
  const call = { method: RequestMethod.Post, route: Routes.threads(request.channelId), body };
  const thread = await callAsBot<APIChannel>(app.transport, { urgency: 'reply', by: request.player }, call);
  if (thread.failed) return void answer(WORDS.noThread);

  const channelId = thread.body.id;
  const isTimed = launch.game.opensWithFlash === true;
  if (!(await answer(WORDS.inThread(channelId, isTimed)))) return;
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
