// Handles the subcommands of /event. Every answer to a host is ephemeral, because Discord shows a command's options,
// and so a chosen number, to whoever can see its answer.
import type { Options } from '../../discord/interactions/options.ts';
import type { Request } from '../../discord/interactions/request.ts';
import { withMostThatFit } from '../../discord/render/markdown.ts';
import { withTitle } from '../../engine/cards/standard-parts.ts';
import { isBusy } from '../../engine/match/start.ts';
import type { Start } from '../../engine/origin.ts';
import type { Session } from '../../engine/session.ts';
import type { Input } from '../../games/game.ts';
import { ephemeralCard, withLines, type Card } from '../../view/card.ts';
import { t, type Phrase } from '../../view/text.ts';
import { startBy } from '../play/launch.ts';
import type { Needs } from '../services.ts';
import { queuedReport } from '../with-store.ts';
import { HINT } from './game/event.ts';
import { checkCommand, commitment } from './game/fairness.ts';
import { isFromHost, mayControl, NOT_YOURS } from './hosts.ts';
import { eventAskedFor, launchOf, type HostNeeds } from './options.ts';
import { eventPlugin } from './plugin.ts';
import { withUpcoming } from './schedule/cards.ts';
import { schedulesShownTo } from './schedule/handlers.ts';
import { recordOf, ROUNDS_A_PAGE, runningCard, runningWithTally, withRecord } from './status.ts';

type EventNeeds = HostNeeds & Needs<'engine'>;

const NO_EVENT = t('event.none');

function eventIn({ channelId }: Request, { engine }: Needs<'engine'>): Session | undefined {
  const session = engine.channelGame(channelId);
  return session?.game === eventPlugin ? session : undefined;
}

/** The host is told of the start before anyone else, and that answer is corrected if the opening card cannot be sent. */
function tellingHost({ reply }: Request, started: Phrase): Pick<Start, 'acknowledge' | 'watch'> {
  let told = started;
  function tell(words: Phrase): void {
    if (words.key !== told.key) reply.editOriginal(ephemeralCard(words));
    told = words;
  }
  return {
    async acknowledge() {
      await reply.show(ephemeralCard(told), 'ephemeral');
      if (reply.status() === 'unsure') tell(t('event.host.dropped'));
      return reply.status() === 'acknowledged';
    },
    watch({ kind }) {
      if (kind === 'stalled') tell(t('event.host.stalled'));
      if (kind === 'sent' || kind === 'lost') tell(started);
      if (kind === 'failed') tell(t('event.host.unposted'));
    },
  };
}

export async function startEvent(request: Request, needs: EventNeeds, options: Options): Promise<void> {
  const asked = await eventAskedFor(request, needs, options);
  if (!asked) return;
  const launch = launchOf(asked, request.id, request, needs);
  const telling = tellingHost(request, asked.forever ? t('event.host.startedForever') : t('event.host.started'));
  const started = await needs.engine.start({ ...startBy(request, launch, 'channel'), ...telling });
  if (isBusy(started)) request.tell(t('event.host.running'));
  else request.conclude(started);
}

async function sendToEvent(request: Request, needs: EventNeeds, input: Input, confirmation: Phrase): Promise<void> {
  if (!(await isFromHost(request, needs))) return;
  const session = eventIn(request, needs);
  if (!session) return request.tell(NO_EVENT);
  if (!mayControl(request, session.owner)) return request.tell(NOT_YOURS);
  const outcome = await needs.engine.send(session, input);
  if (outcome === 'done') request.tell(confirmation);
  else request.conclude(outcome);
}

export const giveHint = (request: Request, needs: EventNeeds): Promise<void> =>
  sendToEvent(request, needs, HINT, t('event.host.hinted'));

export const endEvent = (request: Request, needs: EventNeeds): Promise<void> =>
  sendToEvent(request, needs, { kind: 'stop', why: 'moderator' }, t('event.host.ended'));

/** Handles the Check button on the card that closes a round. Its id ends with the salt and the number. */
export function showCheck(request: Request, args: string[]): void {
  const [salt = '', target] = args.slice(-2);
  const secret = { salt, target: Number(target) };
  const lines = [
    t('event.check'),
    { code: checkCommand(secret) },
    t('event.check.result', { hash: { code: commitment(secret) } }),
  ];
  void request.reply.show(withTitle({ title: [t('button.check')], lines }, eventPlugin), 'ephemeral');
}

export async function showStatus(
  request: Request,
  needs: Needs<'engine' | 'store' | 'names' | 'channels' | 'monitor'>,
): Promise<void> {
  const { store, names, monitor } = needs;
  const session = eventIn(request, needs);
  const plain: Card = session ? runningCard(session) : withTitle({ lines: [NO_EVENT] }, eventPlugin);
  try {
    const { above, upcoming, record } = await store.read(async (db) => ({
      above: session ? await runningWithTally(db, names, session) : plain,
      upcoming: await schedulesShownTo(request, db, needs),
      record: await recordOf(db, names, request),
    }));
    // If the message is too long, past rounds are left out before schedules, since a button leads to the other rounds.
    const card = withMostThatFit(upcoming.length + ROUNDS_A_PAGE, request.language, (count) =>
      withRecord(withUpcoming(above, upcoming, count), record, Math.max(count - upcoming.length, 0)),
    );
    await request.reply.show(card, 'ephemeral');
  } catch (error) {
    // The event itself is in memory, and this card's Answer button may be the only one that the player can find.
    monitor.caught('Could not read the record of events', error);
    await request.reply.show(withLines(plain, t('record.unreachable')), 'ephemeral');
  }
}

/** Shows the page of the record with the rounds that ended before this time. */
export async function showEarlierRounds(
  request: Request,
  needs: Needs<'store' | 'names' | 'reports' | 'monitor'>,
  before?: number,
): Promise<void> {
  const { store, names } = needs;
  const record = await queuedReport(request, needs, () => store.read((db) => recordOf(db, names, request, before)));
  if (!record) return;
  if (record.rounds.length === 0) return request.tell(t('record.noEarlier'));
  const page = (count: number): Card => withRecord(withTitle({ lines: [] }, eventPlugin), record, count);
  await request.reply.show(withMostThatFit(ROUNDS_A_PAGE, request.language, page), 'ephemeral');
}
