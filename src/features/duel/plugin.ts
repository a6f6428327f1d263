// Plugs the duel into the engine: its policy, and what is kept of two players from one duel to the next.
import { CASUAL } from '../../engine/policy.ts';
import type { GamePlugin } from '../../engine/session.ts';
import { quoted } from '../../view/localize.ts';
import { t } from '../../view/text.ts';
import { BUTTONS } from './game/buttons.ts';
import { duel, playerToCheck } from './game/duel.ts';
import type { Duel, DuelOptions, DuelReport } from './game/state.ts';
import { savePauses } from './pauses.ts';
import { saveRatings, withRatings } from './rating/rate.ts';
import { withScore } from './score.ts';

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
  hooks: {
    playerToCheck,
    decorate: async (step, before, needs) => withRatings(await withScore(step, before, needs), before, needs),
    async onSave(db, step, after, needs) {
      await savePauses(db, step, after, needs);
      await saveRatings(db, step, after, needs);
    },
  },
};
