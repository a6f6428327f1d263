// What tests know of the games' cards.
export const NUMBERS = 'The numbers for this round are:';
export const QUESTION = 'What was the';
/** The option that makes the number of /guess 188. */
export const SEED = { seed: '99' };

export const showsNumbers = ({ content, deletedAt }) => deletedAt === undefined && /^# /m.test(content);

export const countSaying = (player, text) => player.sees().filter(({ content }) => content.includes(text)).length;

/** A card's text without its first line, which names the game and the player. */
export const belowTitle = ({ content }) => content.slice(content.indexOf('\n') + 1);
