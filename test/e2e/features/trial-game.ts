// Starts the bot with one more game and its command, added as the docs say. It has what no released game has: options
// that are not numbers, seven buttons, a board on which lower is better, and mistakes.
import { z } from 'zod';
import { slashCommand, switchOption, textOption } from '../../../src/discord/interactions/definition.ts';
import { endingLine, IDLE_MS, outcomeOf } from '../../../src/games/endings.ts';
import { moveButton } from '../../../src/games/game.ts';
import { GAMES } from '../../../src/features/games.ts';
import { takingTurns } from '../../../src/games/turns.ts';

const DAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];
const WORST = 7;

const ask = (state, lines, context) => ({
  state,
  wakeAt: context.now + IDLE_MS,
  cards: [{ lines, prompt: ['Which day?'], buttons: DAYS.map((day) => moveButton(day, `day:${day}`)) }],
});

function play({ tries }, { text }, context) {
  if (text === '13') throw new RangeError('an unlucky number');
  if (text !== 'day:Sun') return ask({ tries: tries + 1 }, ['Not that day.'], context);
  const score = tries + 1;
  const result = { outcome: 'won', score, points: score, measures: { 'weekday.tries': [score] } };
  return { over: true, reviewable: true, cards: [{ lines: ['That is the day.'] }], results: [result] };
}

const giveUp = ({ tries }, ending) => ({
  over: true,
  cards: [{ lines: [endingLine(ending), 'It was Sunday.'] }],
  results: [{ outcome: outcomeOf(ending), score: tries }],
});

const weekday = {
  kind: 'weekday',
  name: 'Weekday',
  emoji: '📆',
  colour: 'blue',
  rules: () => ['Name the day that I have picked.'],
  listing: { command: 'weekday', about: 'Find my day.' },
  audience: 'solo',
  options: z.object({ hard: z.boolean().default(false), tag: z.string().optional() }),
  state: z.object({ tries: z.int() }),
  start: (options, context) => ask({ tries: 0 }, [{ code: JSON.stringify(options) }], context),
  step: takingTurns({ play, ask, giveUp }),
  question: ({ tries }) => ({ id: tries, label: 'Which day?' }),
  autoplay: () => 'day:Sun',
  board: { name: 'weekday', about: 'Average tries', worst: WORST },
  best: { measure: 'weekday.tries', of: 'min', words: (tries) => `Weekday in ${tries}` },
  review: ({ score }) => (score === 1 ? { lines: ['A perfect game.'] } : { lines: [score.missing.part] }),
};
GAMES.push(weekday);

// Only now, since the commands read the list of games as they load.
const { startGame } = await import('../../../src/features/play/game-command.ts');
const { COMMANDS } = await import('../../../commands/index.ts');
COMMANDS.push({
  definition: slashCommand('weekday', 'Find my day')
    .setDescription('Find my day')
    .addBooleanOption(switchOption('hard', 'Hard'))
    .addStringOption(textOption('tag', 'Any text', 10)),
  where: { serversOnly: 'Weekday is for servers.' },
  who: 'everyone',
  run: startGame(weekday),
});
await import('../../../src/cli/main.ts');
