import type { SlashCommandStringOption } from 'discord.js';
import type { Command } from '../../discord/interactions/command.ts';
import { choiceOption, switchOption, textOption } from '../../discord/interactions/definition.ts';
import { modeNameOf, type Game } from '../../games/game.ts';
import { textOf } from '../../view/localize.ts';
import { t, type Text } from '../../view/text.ts';
import { gameOfKind, modesOf } from '../games.ts';
import { launchHere, prepare } from './launch.ts';

// The options and the handler that the games' commands have in common.

/** Short enough to ride in a button with the other options. */
const LONGEST_SEED = 40;
const LONGEST_DESCRIPTION = 100;

export const seedOption = textOption('seed', t('command.option.seed'), LONGEST_SEED);
export const privateOption = switchOption('private', t('command.option.private'));

export function modeOption(usual: Game): SlashCommandStringOption {
  const modes = [...modesOf(usual.listing.command)];
  function describe(language: string): Text {
    const each = modes.map(([, { listing }]) =>
      textOf(t('command.option.oneMode', { mode: modeNameOf(listing), about: listing.about }), language),
    );
    const all = each.join(' · ');
    return all.length <= LONGEST_DESCRIPTION ? all : t('command.option.mode');
  }
  return choiceOption(
    'mode',
    describe,
    modes.map(([mode, { listing }]) => [mode, modeNameOf(listing)]),
  );
}

/** Starts `usual`, or the game that `mode` names. Options other than `mode`, `seed` and `private` are the game's. */
export function startGame(usual: Game): Command['run'] {
  // It could be played, but not read back after a restart.
  if (gameOfKind(usual.kind) !== usual) throw new Error(`List the game "${usual.kind}" in src/features/games.ts.`);
  const modes = modesOf(usual.listing.command);

  return async (request, options, app) => {
    const { mode = '', seed, private: isPrivate = false, ...given } = options.values;
    const game = modes.get(String(mode)) ?? usual;
    const launch = prepare(request, game, given, seed?.toString());
    if (!launch) return;
    const unused = Object.keys(given).find((name) => !(name in (launch.options as object)));
    if (unused !== undefined)
      return request.tell(t('options.unused', { option: unused, mode: modeNameOf(game.listing) }));
    await launchHere(request, app, launch, isPrivate === true);
  };
}
