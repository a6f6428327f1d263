// Starts a game for two. A pair has one in a channel, so a second start brings back the first.
import type { App } from '../../discord/interactions/command.ts';
import { whyNotHere } from '../../discord/interactions/permissions.ts';
import type { Request } from '../../discord/interactions/request.ts';
import { isBusy } from '../../engine/match.ts';
import type { Launch } from '../../engine/origin.ts';
import { hasChannelRoute } from '../../engine/placement.ts';
import { resuming } from '../../engine/question.ts';
import type { Session } from '../../engine/session.ts';
import { playersIn } from '../../games/game.ts';
import { t, type Line } from '../../view/text.ts';
import { startBy } from '../play/launch.ts';
import { isGameChannel } from '../setup/game-channels.ts';
import { withStore } from '../with-store.ts';
import { pairKey, pausedUntil } from './pairs.ts';

/** By pair: the last request that may start their game, for as long as it is being handled. */
const lastInLine = new Map<string, { player: string; done: Promise<void> }>();

/**
 * Runs `work` once the pair's earlier requests are done. A game cannot be found until it is saved, so two requests in the
 * same instant would otherwise both find none. `isRepeat` says that the request before was this player's too.
 */
export async function oneAtATime(
  request: Request,
  players: string[],
  work: (isRepeat: boolean) => Promise<void>,
): Promise<void> {
  const { channelId, player } = request;
  const pair = pairKey(channelId, players);
  const before = lastInLine.get(pair);
  const run = (): Promise<void> => work(before?.player === player);
  const own = { player, done: before ? before.done.then(run, run) : run() };
  lastInLine.set(pair, own);
  await own.done.finally(() => lastInLine.get(pair) === own && lastInLine.delete(pair));
}

export function gameBetween({ engine }: App, channelId: string, players: string[]): Session | undefined {
  const pair = pairKey(channelId, players);
  return engine
    .pairsWith(channelId, players[0] ?? '')
    .find(({ state }) => pairKey(channelId, playersIn(state)) === pair);
}

export async function bringBack(request: Request, app: App, session: Session, remark?: Line): Promise<void> {
  const { reply } = request;
  if (session.id === request.id) return reply.drop();
  if (!hasChannelRoute(session.placement)) reply.deferAs('public');
  request.conclude(await app.engine.command(session, resuming('lost'), { reply, remark }));
}

/** Call within `oneAtATime`. */
export async function challenge(request: Request, app: App, launch: Launch, opponent?: string): Promise<void> {
  if (!(await isGameChannel(request, app))) return;
  const terms = { channelId: request.channelId, challenger: request.player, opponent };
  const until = await withStore(request, app, () => pausedUntil(app.store, launch.game, terms));
  if (until === undefined) return;
  if (until > app.now()) return request.tell(t('duel.resting', { countdown: { countdown: until } }));
  // It is played by button, so it can do without the channel where the bot may not post.
  const hasChannel = !request.isUserInstall && (await whyNotHere(request, app)) === undefined;
  if (!hasChannel) request.reply.deferAs('public');
  const start = startBy(request, launch, hasChannel ? 'ownCard' : 'ownCardByToken');
  const started = await app.engine.start({ ...start, reply: request.reply });
  request.conclude(isBusy(started) ? 'broken' : started);
}
