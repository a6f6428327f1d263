// Starts a game, unless another is running under the same key.
import { begin } from '../../games/play.ts';
import { t } from '../../view/text.ts';
import { packOptions } from '../buttons.ts';
import { address } from '../cards/address.ts';
import type { Start } from '../origin.ts';
import { hasChannelRoute } from '../placement.ts';
import { policyOf } from '../policy.ts';
import type { Outcome } from '../rejections.ts';
import type { Session } from '../session.ts';
import { retryOnConflict, type Applied } from './failures.ts';
import { showAgain } from './lost-card.ts';
import type { Match } from './match.ts';
import { apply, commit } from './step.ts';
import { runTask } from './task.ts';

/** What has come of a start. `busy` is the game that is in the way. */
export type Started = Outcome | { busy: Session };

export const isBusy = (started: Started): started is { busy: Session } =>
  typeof started === 'object' && 'busy' in started;

export async function requestStart(match: Match, start: Start): Promise<Started> {
  if (match.runtime.isClosing) return 'closing';
  async function attempt(): Promise<Applied | Started> {
    if (match.session) return (await makeWay(match, match.session, start)) ?? beginGame(match, start);
    // A scheduled game has nobody who could try again.
    return !start.isScheduled && match.runtime.isOverloaded() ? 'overloaded' : beginGame(match, start);
  }
  const started = await runTask(match, () => retryOnConflict(match, attempt));
  return started === 'ignored' ? 'broken' : started;
}

/** Deals with the game that is running. Returns undefined if that has been stopped, and the new game can begin. */
async function makeWay(match: Match, running: Session, start: Start): Promise<Applied | Started | undefined> {
  const { game, options, seed, hasOptions, owner, reply, interactionId } = start;
  if (running.id === interactionId || running.lastMove === interactionId) return 'replayed';

  // Where typing cannot bring a card back, the game's own command does.
  const bringsBack = !hasChannelRoute(running.placement) && running.game === game && running.owner === owner;
  // During a flash that would deal a new one, which would be a free way out of a hard round.
  const mayBeFlashing = game.opensWithFlash === true && match.status.awaited.length > 0;
  if (bringsBack && !mayBeFlashing && reply) {
    const differs = (hasOptions && packOptions(options) !== running.options) || (seed && seed !== running.rng.seed);
    return showAgain(match, { reply, remark: differs ? t('start.optionsKept') : undefined });
  }

  if (!policyOf(game).hasPriority || policyOf(running.game).hasPriority) return { busy: running };
  // Someone who displaces their own game has quit it.
  const why = running.owner === owner && !start.isScheduled ? 'player' : 'event';
  const stopped = await apply(match, { kind: 'stop', why });
  return stopped === 'done' ? undefined : stopped;
}

async function beginGame(match: Match, start: Start): Promise<Applied> {
  const { game, options, seed, id, guildId, isUserInstall, channelId, placement, owner, reply, watch } = start;
  const allOptions = game.hooks?.beforeStart ? await game.hooks.beforeStart(options, match.runtime) : options;
  const now = match.runtime.clock.now();
  const { step, position } = begin(game, allOptions, seed, now, start.language);
  // The optional keys are there from the start, and the spread is last. An object that gains keys after a spread gets its
  // own hidden class in V8, which would cost every open game several hundred bytes.
  const session: Session = {
    key: match.key,
    id,
    revision: 1,
    game,
    guildId,
    isUserInstall,
    channelId,
    placement,
    owner,
    names: {},
    options: policyOf(game).playAgain ? packOptions(options) : '',
    lastMove: start.interactionId,
    wakeAt: step.wakeAt,
    heldSince: now,
    savedAt: now,
    token: undefined,
    messageId: undefined,
    ...position,
  };
  const addressed = address({ session, step, origin: { reply, watch } }, match.runtime);
  const { acknowledge, alsoSave } = start;
  const playedBy = start.isScheduled ? undefined : owner;
  return commit(match, { ...addressed, step, playedBy, acknowledge, alsoSave }, { reply });
}
