// Handles the buttons that start a game: Play again, Play privately, Play in a thread, and those in /help.
import { ChannelType, RequestMethod, Routes, type APIChannel } from 'discord.js';
import { whyNoAccess } from '../../discord/interactions/access.ts';
import { missingPermissions, needsMember, TO_OPEN_THREAD } from '../../discord/interactions/permissions.ts';
import type { Request } from '../../discord/interactions/request.ts';
import { lastArgument } from '../../discord/render/button-id.ts';
import { callAsBot } from '../../discord/rest/rest.ts';
import { unpackOptions } from '../../engine/buttons.ts';
import { isBusy } from '../../engine/match/start.ts';
import type { Launch } from '../../engine/origin.ts';
import { policyOf } from '../../engine/policy.ts';
import { isRejection, rejectionText } from '../../engine/rejections.ts';
import { ephemeralCard } from '../../view/card.ts';
import { textOf } from '../../view/localize.ts';
import { t, type Span } from '../../view/text.ts';
import { gameOfKind } from '../games.ts';
import type { Needs } from '../services.ts';
import { isGameChannel } from '../setup/game-channels.ts';
import { checkOptions, launchHere, mayOpenThread, playPrivatelyButtons, startBy, type LaunchNeeds } from './launch.ts';

type StartNeeds = LaunchNeeds & Needs<'commandAccess' | 'recentPresses' | 'clock'>;

/** The time that a player gets to follow the link into the thread, before a game's first flash shows there. */
const FOLLOW_LINK_MS = 5000;

async function launchInThread(request: Request, needs: StartNeeds, launch: Launch): Promise<void> {
  const { reply } = request;
  const { usedThreadButtons } = needs.recentPresses;
  if (request.isUserInstall) return request.tell(needsMember(request));
  if (!(await isGameChannel(request, needs, playPrivatelyButtons(launch)))) return;
  const obstacle = mayOpenThread(request) ? missingPermissions(request, TO_OPEN_THREAD) : t('thread.notForYou');
  if (obstacle !== undefined) return request.tell(obstacle);
  const pressedMessage = reply.source?.messageId ?? request.id;
  if (usedThreadButtons.has(pressedMessage)) return request.tell(t('thread.already'));
  usedThreadButtons.set(pressedMessage, true);

  reply.deferAs('update');
  /** Returns false if the player has not been told, as when another instance of the bot answered first. */
  const answer = async (words: Span | Span[]): Promise<boolean> =>
    (await reply.updateSource(ephemeralCard(words))) !== undefined;
  const name = textOf(t('thread.name', { game: launch.game.name }), request.publicLanguage);
  const body = { name, type: ChannelType.PublicThread, auto_archive_duration: 60 };
  // This request has no nonce, so it is not repeated if it fails: that could create a second thread.
  const call = { method: RequestMethod.Post, route: Routes.threads(request.channelId), body };
  const thread = await callAsBot<APIChannel>(needs.rest, { priority: 'reply', by: request.player }, call);
  if (thread.failed) return void answer(t('thread.refused'));

  const channelId = thread.body.id;
  const { opensWithFlash } = launch.game;
  const link = t('thread.opened', { thread: { channel: channelId } });
  if (!(await answer(opensWithFlash ? [link, ' ', t('thread.soon')] : link))) return;
  if (opensWithFlash) await needs.clock.sleep(FOLLOW_LINK_MS);
  const started = await needs.engine.start({ ...startBy(request, launch, 'channel'), channelId });
  if (!isBusy(started) && isRejection(started)) reply.editOriginal(ephemeralCard(rejectionText(started)));
}

/** `args` are those that `startButton` writes. */
export async function startByButton(request: Request, needs: StartNeeds, args: string[]): Promise<void> {
  const [where, kind = '', options = '', seed] = args;
  const game = gameOfKind(kind);
  const access = game && needs.commandAccess.get(game.listing.command);
  if (!game || !access || !policyOf(game).playAgain) return request.conclude('over');
  // The button does what the game's command would, and only for those who may use that command.
  const rejection = whyNoAccess(access, request);
  if (rejection) return request.tell(rejection);
  const launch = checkOptions(request, game, unpackOptions(options), seed === undefined ? seed : lastArgument(args, 3));
  if (!launch) return;
  await (where === 'thread'
    ? launchInThread(request, needs, launch)
    : launchHere(request, needs, launch, where === 'private'));
}
