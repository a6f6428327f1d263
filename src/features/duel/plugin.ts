// Plugs the duel into the engine: its policy, and what is kept of two players from one duel to the next.
import { CASUAL } from '../../engine/policy.ts';
import type { GamePlugin, HookNeeds, Session } from '../../engine/session.ts';
import { playersIn } from '../../games/game.ts';
import { outcomesAgainst } from '../../store/queries/results.ts';
import { withLines } from '../../view/card.ts';
import { quoted } from '../../view/localize.ts';
import { DIVIDER, t } from '../../view/text.ts';
import { BUTTONS } from './game/buttons.ts';
import { duel, playerToCheck } from './game/duel.ts';
import { inFixedOrder, type Duel, type DuelOptions, type DuelReport, type DuelStep } from './game/state.ts';
import { savePauses } from './pauses.ts';

/** Adds the players' score against each other to a duel's last card, with this duel included. */
async function withScore(step: DuelStep, { state }: Session, { store }: HookNeeds): Promise<DuelStep> {
  const [one, other] = inFixedOrder(playersIn(state));
  if (step.report?.ending !== 'played' || one === undefined || other === undefined) return step;
  const before = await store.read((db) => outcomesAgainst(db, duel.kind, one, other));
  const latest = step.results?.find(({ player }) => player === one)?.outcome;
  const times = (outcome: string): number =>
    (before.find((row) => row.outcome === outcome)?.count ?? 0) + Number(latest === outcome);
  const [first, second] = [{ named: one }, { named: other }];
  const score = t('duel.score', { first, second, won: times('won'), lost: times('lost'), draws: times('finished') });
  return { ...step, cards: step.cards.map((card) => withLines(card, DIVIDER, score)) };
}

export const duelPlugin: GamePlugin<DuelOptions, Duel, DuelReport> = {
  ...duel,
  // A duel's players may take days. So a card that cannot be sent just now ends nothing, and is shown at the next press.
  policy: {
    ...CASUAL,
    deadline: 'fixed',
    isToldOfOutages: true,
    ifAskedToStop: (language) => t('duel.howToStop', { resign: quoted(BUTTONS.resign, language) }),
    outdatedLine: t('duel.movedOn'),
    needsEveryCard: false,
    survivesThrow: ['move', 'resume'],
    playAgain: false,
  },
  hooks: { decorate: withScore, onSave: savePauses, playerToCheck },
};
