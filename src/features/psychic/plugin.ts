// Plugs the psychic into the engine: the counts that it starts with, what it learns, and the score on its last card.
import type { GamePlugin, HookNeeds, Session } from '../../engine/session.ts';
import type { Step } from '../../games/game.ts';
import { totalsOf } from '../../store/queries/results.ts';
import type { Sql } from '../../store/tables.ts';
import { withLines } from '../../view/card.ts';
import { DIVIDER, t, type Line } from '../../view/text.ts';
import { popularityLines } from './game/cards.ts';
import { psychic, type PsychicOptions, type PsychicState } from './game/psychic.ts';
import { psychicRecord, type PsychicRecord } from './game/record.ts';
import { learn, pickCountsFor } from './picks.ts';

/** The record of a step that one side has won. */
const recordIn = ({ results }: Step): PsychicRecord | undefined => psychicRecord.safeParse(results?.[0]?.detail).data;

/** How popular the number is, and the player's score against the bot. `unsaved` is an outcome not yet stored. */
export async function scoreLines(db: Sql, player: string, record: PsychicRecord, unsaved?: string): Promise<Line[]> {
  const totals = await totalsOf(db, { player_id: player });
  const times = (outcome: string): number =>
    (totals.find(({ name }) => name === `psychic.${outcome}`)?.count ?? 0) + Number(outcome === unsaved);
  const score = t('psychic.score', { player: { named: player }, won: times('won'), lost: times('lost') });
  return [DIVIDER, ...popularityLines(record, await pickCountsFor(db, record.max)), score];
}

async function decorate(
  step: Step<PsychicState>,
  { id, owner }: Session,
  { store }: HookNeeds,
): Promise<Step<PsychicState>> {
  const record = recordIn(step);
  if (!record) return step;
  const lines = await store.read((db) => scoreLines(db, owner, record, step.results?.[0]?.outcome));
  const buttons = record.number === undefined ? [{ label: t('button.itWas'), action: ['psychic-ask', id] }] : [];
  return { ...step, cards: step.cards.map((card) => ({ ...withLines(card, ...lines), buttons })) };
}

export const psychicPlugin: GamePlugin<PsychicOptions, PsychicState> = {
  ...psychic,
  hooks: {
    beforeStart: async (options, { store }) => ({
      ...options,
      counts: await store.read((db) => pickCountsFor(db, options.max)),
    }),
    decorate,
    async onSave(db, step, { owner, savedAt }, { store }) {
      const record = recordIn(step);
      if (record) await learn(db, store, owner, record, savedAt);
    },
  },
};
