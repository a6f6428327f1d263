// The options and the handler that the commands of all casual games have in common.
import type { SlashCommandStringOption } from 'discord.js';
import { choiceOption, switchOption, textOption } from '../../discord/interactions/definition.ts';
import { modeNameOf, type Game } from '../../games/game.ts';
import { textOf } from '../../view/localize.ts';
import { t, type Text } from '../../view/text.ts';
import { gameOfKind, modesOf } from '../games.ts';
import type { Command } from '../services.ts';
import { checkOptions, launchHere } from './launch.ts';

/** A seed has to fit into a button's id, beside the game's other options. */
const MAX_SEED_LENGTH = 40;
/** Discord's limit for an option's description. */
const MAX_DESCRIPTION_LENGTH = 100;

export const seedOption = textOption('seed', t('command.option.seed'), MAX_SEED_LENGTH);
export const privateOption = switchOption('private', t('command.option.private'));

/** The `mode` option, with a choice for each other game that is listed under the same command as `usual`. */
export function modeOption(usual: Game): SlashCommandStringOption {
  const modes = [...modesOf(usual.listing.command)];
  function describe(language: string): Text {
    const each = modes.map(([, { listing }]) =>
      textOf(t('command.option.oneMode', { mode: modeNameOf(listing), about: listing.about }), language),
    );
    const all = each.join(' · ');
    return all.length <= MAX_DESCRIPTION_LENGTH ? all : t('command.option.mode');
  }
  return choiceOption(
    'mode',
    describe,
    modes.map(([mode, { listing }]) => [mode, modeNameOf(listing)]),
  );
}

/**
 * A command's handler that starts this game, or the game that its `mode` option names. Every option but `mode`, `seed`
 * and `private` is passed to that game's `options`.
 */
export function startGame({ kind }: Game): Command['run'] {
  const usual = gameOfKind(kind);
  // A game that is not listed could be played, but not read back after a restart.
  if (!usual) throw new Error(`List the game "${kind}" in src/features/games.ts.`);
  const modes = modesOf(usual.listing.command);

  return async (request, options, services) => {
    const { mode = '', seed, private: isPrivate = false, ...given } = options.values;
    const game = modes.get(String(mode)) ?? usual;
    const launch = checkOptions(request, game, given, seed?.toString());
    if (!launch) return;
    const unused = Object.keys(given).find((name) => !(name in (launch.options as object)));
    if (unused !== undefined)
      return request.tell(t('options.unused', { option: unused, mode: modeNameOf(game.listing) }));
    await launchHere(request, services, launch, isPrivate === true);
  };
}
