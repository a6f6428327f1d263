import { setTimeout as sleep } from 'node:timers/promises';
import { ChannelType, RequestMethod, Routes, type APIChannel } from 'discord.js';
import { note, type Button, type Card, type Span } from '../card.ts';
import type { Game } from '../games/game.ts';
import { gameOfKind } from '../games/index.ts';
import { packOptions, startButton, unpackOptions, type Launch } from '../sessions/buttons.ts';
import { NOTES } from '../sessions/notes.ts';
import type { Session } from '../sessions/session.ts';
import type { Action, App } from './command.ts';
import { callAsBot } from './transport.ts';
import { missingPermissions, TO_OPEN_THREAD, toPlayHere } from './permissions.ts';
import { createRecent } from './recent.ts';
import type { Request } from './request.ts';

/** Time to follow the link into the thread before the first numbers show. */
const WALK_MS = 5000;

const WORDS = {
  noPrivateParty: 'A party is for the whole channel, so it cannot be private. Leave out private or mode.',
  noThreadsForYou: 'You may not start a thread here, so I cannot start one for you.',
  noThread: 'Discord did not let me open a thread. Try again, or play privately.',
  threadAlready: 'I have already opened a thread for you from this message.',
  inThread: (channel: string, soon: boolean): Span[] => [
    '🧵 Your game is in ',
    { channel },
    soon ? '. It starts in five seconds.' : '.',
  ],
};

export function whoIsPlaying({ game, owner, isPrivate }: Session): Span[] {
  if (isPrivate)
    return [`You are already playing ${game.name} privately here. Start it again to see it, or end it with /stop.`];
  if (game.audience === 'event') return ['An event is running in this channel: see /event status.'];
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

/** Refuses, and offers the other places where the game could be played. */
function offerElsewhere(
  request: Request,
  { game, options, seed }: Launch,
  why: Span | Span[],
  isPrivate = false,
): void {
  const offer = (label: string, where: 'private' | 'thread'): Button =>
    startButton(label, where, game.kind, packOptions(options), seed);
  const offersThread =
    request.place === 'text' && mayOpenThread(request) && missingPermissions(request, TO_OPEN_THREAD) === undefined;
  const buttons = [
    ...(game.audience === 'solo' && !isPrivate ? [offer('Play privately', 'private')] : []),
    ...(offersThread ? [offer('Play in a thread', 'thread')] : []),
  ];
  void request.reply.show({ ...note(why), buttons }, 'player');
}

/** Checks a game's options. If they make no game, the player is told why. */
export function prepare(request: Request, game: Game, given: object, seed?: string): Launch | undefined {
  const parsed = game.options.safeParse(given);
  if (parsed.success) return { game, options: parsed.data, seed };
  request.tell(parsed.error.issues[0]?.message ?? NOTES.broken);
  return undefined;
}

export async function launchHere(request: Request, app: App, launch: Launch, isPrivate: boolean): Promise<void> {
  if (isPrivate && launch.game.audience !== 'solo') return request.tell(WORDS.noPrivateParty);
  const obstacle = request.mayWrite ? missingPermissions(request, toPlayHere(request)) : NOTES.mayNotWrite;
  if (!isPrivate && obstacle !== undefined) return offerElsewhere(request, launch, obstacle);

  const { id, guildId, channelId, player: owner, reply } = request;
  const started = await app.sessions.start({ ...launch, id, guildId, channelId, owner, isPrivate, reply });
  if (started === 'replayed') reply.drop();
  else if (started === 'started') return;
  else if ('busy' in started) offerElsewhere(request, launch, whoIsPlaying(started.busy), isPrivate);
  else request.tell(started.failed);
}

const isFirstThreadFrom = createRecent(500);

async function launchInThread(request: Request, app: App, launch: Launch): Promise<void> {
  const obstacle = mayOpenThread(request) ? missingPermissions(request, TO_OPEN_THREAD) : WORDS.noThreadsForYou;
  if (obstacle !== undefined) return request.tell(obstacle);
  if (!isFirstThreadFrom(request.messageId ?? request.id)) return request.tell(WORDS.threadAlready);

  request.reply.expectIn('clicked');
  const answer = (card: Card): unknown => request.reply.replace(card);
  // Not repeated on failure: creating a thread has no nonce.
  const body = { name: `Hunch: ${launch.game.name}`, type: ChannelType.PublicThread, auto_archive_duration: 60 };
  const thread = await callAsBot<APIChannel>(app.transport, 'reply', {
    method: RequestMethod.Post,
    route: Routes.threads(request.channelId),
    body,
  });
  if (thread.failed) return void answer(note(WORDS.noThread));

  const channelId = thread.body.id;
  if (launch.game.opensWithFlash) {
    answer(note(WORDS.inThread(channelId, true)));
    await sleep(WALK_MS);
  }
  const { id, guildId, player: owner } = request;
  const started = await app.sessions.start({ ...launch, id, guildId, channelId, owner, isPrivate: false });
  answer(note(typeof started === 'object' && 'failed' in started ? started.failed : WORDS.inThread(channelId, false)));
}

/** Play again, Play privately and Play in a thread. */
export const startAction: Action = async (request, [where, kind = '', options = '', ...seed], app) => {
  const game = gameOfKind(kind);
  if (!game || game.audience === 'event') return request.tell(NOTES.over);
  const launch = prepare(request, game, unpackOptions(options), seed.length > 0 ? seed.join(':') : undefined);
  if (launch)
    await (where === 'thread'
      ? launchInThread(request, app, launch)
      : launchHere(request, app, launch, where === 'private'));
};
