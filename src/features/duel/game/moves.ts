// What a guess and an answer do to a duel, whether a person or the bot has made them.
import type { GameContext } from '../../../games/game.ts';
import { chooseGuess, choosesToLie, type Level } from './strategy/strategy.ts';
import { BOT, otherThan, seatOf, withSeat, type Duel } from './state.ts';

export function withGuess(game: Duel, player: string, guess: number): Duel {
  const [seat, other] = [seatOf(game, player), otherThan(game, player)];
  if (!seat || !other) return game;
  return withSeat(
    game,
    guess === game.secret[other.id]?.number ? { ...seat, hasHit: true } : { ...seat, unanswered: guess },
  );
}

/** Answers the other player's miss. */
export function withAnswer(game: Duel, player: string, lies: boolean): Duel {
  const [own, guesser] = [game.secret[player], otherThan(game, player)];
  if (!own || guesser?.unanswered === undefined) return game;
  const { unanswered: guess, misses } = guesser;
  const said = { guess, tooLow: guess < own.number !== lies };
  const answered = withSeat(game, { ...guesser, unanswered: undefined, misses: [...misses, said] });
  return lies ? { ...answered, secret: { ...game.secret, [player]: { ...own, lie: misses.length } } } : answered;
}

/**
 * Makes the bot's next guess or answer. The strategy is given only the public answers and the bot's own secret. So the
 * bot cannot know the player's number, or whether they have lied.
 */
export function withBotMove(game: Duel, level: Level, { roll }: Pick<GameContext, 'roll'>): Duel {
  const { max } = game;
  const [own, bot, player] = [game.secret[BOT], seatOf(game, BOT), otherThan(game, BOT)];
  if (!own || !bot || !player) throw new Error('A duel against the bot needs both seats, and its number');
  const { unanswered: guess, misses } = player;
  if (guess === undefined) return withGuess(game, BOT, chooseGuess(level, { max, misses: bot.misses }, roll));
  const lies = own.lie === undefined && choosesToLie(level, { max, number: own.number, guess, misses }, roll);
  return withAnswer(game, BOT, lies);
}
