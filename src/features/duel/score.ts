// The score between a duel's two sides, over all their duels.
import type { HookNeeds, Session } from '../../engine/session.ts';
import { playersIn } from '../../games/game.ts';
import { outcomesAgainst, totalsOf } from '../../store/queries/results.ts';
import type { Sql } from '../../store/tables.ts';
import { withLines } from '../../view/card.ts';
import { DIVIDER, t } from '../../view/text.ts';
import { duel } from './game/duel.ts';
import { measureOf } from './game/endings.ts';
import { duelState, inFixedOrder, who, type DuelStep } from './game/state.ts';

/** A function that says how often `player` has had an outcome against `other`, or against this `level` of the bot. */
async function outcomesOf(
  db: Sql,
  player: string,
  other: string,
  level?: string,
): Promise<(outcome: string) => number> {
  if (level) {
    const totals = await totalsOf(db, { player_id: player });
    return (outcome) => totals.find(({ name }) => name === measureOf(outcome, level))?.count ?? 0;
  }
  const rows = await outcomesAgainst(db, duel.kind, player, other);
  return (outcome) => rows.find((row) => row.outcome === outcome)?.count ?? 0;
}

/** Adds the score to a duel's last card, with this duel included. */
export async function withScore(step: DuelStep, { state }: Session, { store }: HookNeeds): Promise<DuelStep> {
  // The bot's id is a word and sorts after any player's, so `one` is always a person.
  const [one, other] = inFixedOrder(playersIn(state));
  if (step.report?.ending !== 'played' || one === undefined || other === undefined) return step;
  const before = await store.read((db) => outcomesOf(db, one, other, duelState.parse(state).level));
  const latest = step.results?.find(({ player }) => player === one)?.outcome;
  const times = (outcome: string): number => before(outcome) + Number(latest === outcome);
  const [first, second] = [who({ id: one }), who({ id: other })];
  const score = t('duel.score', { first, second, won: times('won'), lost: times('lost'), draws: times('finished') });
  return { ...step, cards: step.cards.map((card) => withLines(card, DIVIDER, score)) };
}
