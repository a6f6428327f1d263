// Handles /duel, and those of a duel's buttons that need more than its rules. Two players have one duel in a channel,
// so a second challenge between them brings back the first.
import { FORCED_EPHEMERAL, whyBotCannotPost } from '../../discord/interactions/permissions.ts';
import type { Options } from '../../discord/interactions/options.ts';
import { isBotDm, type Request } from '../../discord/interactions/request.ts';
import { openQuestion, type QuestionRef } from '../../engine/buttons.ts';
import { isBusy } from '../../engine/match/start.ts';
import { resuming } from '../../engine/match/status.ts';
import { hasChannelRoute } from '../../engine/placement.ts';
import { ownerOf, type Session } from '../../engine/session.ts';
import { playersIn } from '../../games/game.ts';
import { t } from '../../view/text.ts';
import { press, type ButtonNeeds } from '../play/buttons.ts';
import { checkOptions, startBy, whyNotPublic, type LaunchNeeds } from '../play/launch.ts';
import type { Needs } from '../services.ts';
import { isGameChannel } from '../setup/game-channels.ts';
import { withStore } from '../with-store.ts';
import { levelName } from './game/buttons.ts';
import { BOT, duelOptions, duelState } from './game/state.ts';
import { pairKey } from './pair-lock.ts';
import { pausedUntil } from './pauses.ts';
import { duelPlugin } from './plugin.ts';
import type { Level } from './game/strategy/strategy.ts';

type DuelNeeds = ButtonNeeds & LaunchNeeds & Needs<'pairLock' | 'clock'>;

/** The level of the bot for a player who has chosen none. */
const USUAL_LEVEL = 'medium';

interface Terms {
  /** Without an opponent or a level, anyone may accept. */
  opponent?: string;
  level?: Level;
  max?: number;
  opponentGoesFirst?: boolean;
}

function duelBetween({ engine }: Needs<'engine'>, { channelId, player }: Request, pair: string): Session | undefined {
  return engine.ownCardGames(channelId, player).find(({ state }) => pairKey(channelId, playersIn(state)) === pair);
}

async function startDuel(request: Request, needs: DuelNeeds, terms: Terms): Promise<void> {
  const { channelId, player: challenger, reply } = request;
  const launch = checkOptions(request, duelPlugin, { ...terms, challenger });
  if (!launch || !(await isGameChannel(request, needs))) return;
  const until = await withStore(request, needs, () => pausedUntil(needs.store, { ...terms, channelId, challenger }));
  if (until === undefined) return;
  if (until > needs.clock.now()) return request.tell(t('duel.resting', { countdown: { countdown: until } }));
  // A duel is played by buttons. So where the bot may not post, it can show every card as the answer to a press.
  const canPost = !request.isUserInstall && (await whyBotCannotPost(request, needs)) === undefined;
  if (!canPost) reply.deferAs('public');
  const started = await needs.engine.start({
    ...startBy(request, launch, canPost ? 'ownCard' : 'ownCardByToken'),
    reply,
  });
  request.conclude(isBusy(started) ? 'broken' : started);
}

/** Shows a running duel's card again. If the new challenge had other `terms`, a remark says that the old ones stand. */
async function bringBack(request: Request, { engine }: Needs<'engine'>, running: Session, terms: Terms): Promise<void> {
  const { reply } = request;
  // Discord has replayed the very interaction that started this duel.
  if (running.id === request.id) return reply.drop();
  if (!hasChannelRoute(running.placement)) reply.deferAs('public');
  const { max, level } = duelState.parse(running.state);
  const levelKept = level && level !== terms.level ? t('duel.levelKept', { level: levelName(level) }) : undefined;
  const remark = (terms.max ?? max) === max ? levelKept : t('duel.maxKept', { max });
  request.conclude(await engine.send(running, resuming('lost'), { reply, remark }));
}

/** Starts a duel on these terms, unless the two players have one in the channel already. */
export async function challenge(request: Request, needs: DuelNeeds, given: Terms, isRematch = false): Promise<void> {
  const { player, channelId } = request;
  // In a DM with the bot there is nobody else to play.
  if (isBotDm(request) && given.opponent !== undefined) return request.tell(t('duel.needsOthers'));
  const terms: Terms = isBotDm(request) ? { ...given, level: given.level ?? USUAL_LEVEL } : given;
  const obstacle = terms.opponent === player ? t('duel.yourself') : whyNotPublic(request);
  if (obstacle !== undefined) return request.tell(obstacle);
  const pair = pairKey(channelId, [player, terms.level ? BOT : (terms.opponent ?? [])].flat());

  await needs.pairLock(pair, player, async (isRepeat) => {
    const running = duelBetween(needs, request, pair);
    if (!running) return startDuel(request, needs, terms);
    if (isRepeat) return request.tell(t('duel.underWay'));
    // If the other player has pressed Rematch first, this press accepts their challenge.
    const haveBothAsked = isRematch && running.owner !== player && duelState.parse(running.state).phase === 'challenge';
    if (!haveBothAsked) return bringBack(request, needs, running, terms);
    // The press was on the last duel's card, which must not be replaced by the new duel's.
    await press({ ...request, reply: { ...request.reply, source: undefined } }, needs, openQuestion(running), 'accept');
  });
}

/** Handles /duel. Naming the bot as the opponent is the same as choosing a level. */
export async function duelByCommand(
  request: Request,
  needs: DuelNeeds & Needs<'botId'>,
  options: Options,
): Promise<void> {
  const [opponent, level] = [options.text('opponent'), duelOptions.shape.level.parse(options.text('level'))];
  const terms = { max: options.values.max === undefined ? undefined : Number(options.values.max) };
  if (opponent === needs.botId) return challenge(request, needs, { ...terms, level: level ?? USUAL_LEVEL });
  if (options.isBot('opponent')) return request.tell(t('duel.otherBot'));
  if (opponent !== undefined && level) return request.tell(t('duel.levelWithOpponent'));
  await challenge(request, needs, { ...terms, opponent, level });
}

/** Handles a `duelBotButton`, which writes these arguments. */
export function duelBot(request: Request, needs: DuelNeeds, [level, max, turn]: string[]): Promise<void> {
  const terms = { level: duelOptions.shape.level.parse(level), max: Number(max), opponentGoesFirst: turn === 'second' };
  return challenge(request, needs, terms);
}

/** Handles Rematch. `first` and `second` are the players, in the order in which they will guess. */
export async function rematch(request: Request, needs: DuelNeeds, [first, second, max]: string[]): Promise<void> {
  const { player } = request;
  if (player !== first && player !== second) return request.tell(t('duel.notYourRematch'));
  const opponent = player === first ? second : first;
  await challenge(request, needs, { opponent, max: Number(max), opponentGoesFirst: opponent === first }, true);
}

export async function accept(request: Request, needs: DuelNeeds, ref: QuestionRef): Promise<void> {
  const { channelId, player } = request;
  const session = needs.engine.gameById(channelId, player, ref.sessionId);
  if (!session || session.owner === player) return press(request, needs, ref, 'accept');
  const pair = pairKey(channelId, [player, session.owner]);
  await needs.pairLock(pair, player, async () => {
    // Accepting an open challenge could otherwise give two players a second duel.
    const running = duelBetween(needs, request, pair);
    if (running && running.id !== session.id) request.tell(t('duel.already', { player: ownerOf(session) }));
    else await press(request, needs, ref, 'accept');
  });
}

/**
 * Handles Nudge, which pings the player whose move it is. That takes a public message, so it is rejected where Discord
 * would make it ephemeral.
 */
export async function nudge(request: Request, needs: ButtonNeeds, ref: QuestionRef): Promise<void> {
  // Someone who may not write here at all is told that instead, by `press`.
  if (request.reply.isForcedEphemeral && request.mayWrite)
    return request.tell([FORCED_EPHEMERAL, ' ', t('duel.noNudge')]);
  await press(request, needs, ref, 'nudge');
}
