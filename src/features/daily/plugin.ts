// Plugs the daily into the engine. It has no timer, and has tables of its own.
import { CASUAL } from '../../engine/policy.ts';
import type { GamePlugin } from '../../engine/session.ts';
import { t } from '../../view/text.ts';
import { creditStep } from './credit.ts';
import { withSkillAndRank } from './ending.ts';
import { daily } from './game/daily.ts';
import { dailyStorage } from './storage.ts';

export const dailyPlugin: GamePlugin = {
  ...daily,
  // /daily shows the game again at any time, so a lost card does not have to be sent again. A player has only one try
  // at each day's game, so neither Stop nor an error may end it.
  policy: {
    ...CASUAL,
    deadline: 'none',
    ifAskedToStop: () => t('stop.daily'),
    needsEveryCard: false,
    survivesThrow: ['move', 'resume'],
    resendsEnding: false,
    playAgain: false,
  },
  storage: dailyStorage,
  hooks: { decorate: withSkillAndRank, onSave: creditStep },
};
