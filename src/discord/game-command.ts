import { SlashCommandBooleanOption, SlashCommandIntegerOption, SlashCommandStringOption } from 'discord.js';
import { SlashCommandSubcommandBuilder } from 'discord.js';
import type { Game } from '../games/game.ts';
import { gameOfKind, modesOf } from '../games/index.ts';
import type { Command } from './command.ts';
import { launchHere, prepare } from './launch.ts';

// The options and the handler that the games' commands have in common.

/** Short enough to ride in a button with the other options. */
const LONGEST_SEED = 40;
const LONGEST_DESCRIPTION = 100;

export const subcommand = (name: string, description: string): SlashCommandSubcommandBuilder =>
  new SlashCommandSubcommandBuilder().setName(name).setDescription(description);

export const integerOption = (name: string, description: string, min: number, max: number): SlashCommandIntegerOption =>
  new SlashCommandIntegerOption().setName(name).setDescription(description).setMinValue(min).setMaxValue(max);

export const textOption = (name: string, description: string, longest: number): SlashCommandStringOption =>
  new SlashCommandStringOption().setName(name).setDescription(description).setMinLength(1).setMaxLength(longest);

export const switchOption = (name: string, description: string): SlashCommandBooleanOption =>
  new SlashCommandBooleanOption().setName(name).setDescription(description);

export const choiceOption = (name: string, description: string, values: string[]): SlashCommandStringOption =>
  new SlashCommandStringOption()
    .setName(name)
    .setDescription(description)
    .addChoices(values.map((value) => ({ name: value, value })));

export const seedOption = textOption('seed', 'The same seed gives the same game (not ranked)', LONGEST_SEED);
export const privateOption = switchOption('private', 'Play where only you can see it, and leave the channel free');

export function modeOption(usual: Game): SlashCommandStringOption {
  const modes = [...modesOf(usual.listing.command)];
  const description = modes.map(([mode, { listing }]) => `${mode}: ${listing.about}`).join(' · ');
  return choiceOption(
    'mode',
    description.length > LONGEST_DESCRIPTION ? 'Another way to play: /help explains each' : description,
    modes.map(([mode]) => mode),
  );
}

/** Starts `usual`, or the game that `mode` names. Options other than `mode`, `seed` and `private` are the game's. */
export function startGame(usual: Game): Command['run'] {
  // It could be played, but not read back after a restart.
  if (gameOfKind(usual.kind) !== usual) throw new Error(`List the game "${usual.kind}" in src/games/index.ts.`);
  const modes = modesOf(usual.listing.command);

  return async (request, options, app) => {
    const { mode = '', seed, private: isPrivate = false, ...given } = options.values;
    const launch = prepare(request, modes.get(String(mode)) ?? usual, given, seed?.toString());
    if (!launch) return;
    const unused = Object.keys(given).find((name) => !(name in (launch.options as object)));
    if (unused !== undefined)
      return request.tell(`${unused} has no meaning with mode:${String(mode)}. Leave one of them out.`);
    await launchHere(request, app, launch, isPrivate === true);
  };
}
