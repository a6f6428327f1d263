import { SlashCommandBooleanOption, SlashCommandIntegerOption, SlashCommandStringOption } from 'discord.js';
import type { Game } from '../games/game.ts';
import type { Command } from './command.ts';
import { launchHere, prepare, startAction } from './launch.ts';

// The options and the handler that /guess, /memory and /mindreader have in common.

/** Short enough to ride in a button with the other options. */
const LONGEST_SEED = 40;

export type Modes = Record<string, { game: Game; about: string }>;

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

export function modeOption(modes: Modes): SlashCommandStringOption {
  const description = Object.entries(modes).map(([mode, { about }]) => `${mode}: ${about}`);
  return choiceOption('mode', description.join(' · '), Object.keys(modes));
}

export function gameHandlers(usual: Game, modes: Modes): Omit<Command, 'definition'> {
  return {
    actions: { start: startAction },
    async run(request, options, app) {
      const { mode = '', seed, private: isPrivate = false, ...given } = options.values;
      const launch = prepare(request, modes[String(mode)]?.game ?? usual, given, seed?.toString());
      if (!launch) return;
      const unused = Object.keys(given).find((name) => !(name in (launch.options as object)));
      if (unused !== undefined)
        return request.tell(`${unused} has no meaning with mode:${String(mode)}. Leave one of them out.`);
      await launchHere(request, app, launch, isPrivate === true);
    },
  };
}
