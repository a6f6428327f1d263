import type { Command } from '../src/features/services.ts';
import answer from './answer.ts';
import daily from './daily.ts';
import duel from './duel.ts';
import event from './event.ts';
import guess from './guess.ts';
import help from './help.ts';
import leaderboard from './leaderboard.ts';
import memory from './memory.ts';
import mindreader from './mindreader.ts';
import moderate from './moderate.ts';
import privacy from './privacy.ts';
import setup from './setup.ts';
import stats from './stats.ts';
import stop from './stop.ts';

/** All slash commands, in the order in which they are registered. The playground suggests the first three. */
export const COMMANDS: Command[] = [
  guess,
  memory,
  mindreader,
  daily,
  duel,
  answer,
  stop,
  help,
  stats,
  leaderboard,
  event,
  setup,
  moderate,
  privacy,
];
