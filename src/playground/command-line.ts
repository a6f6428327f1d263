// Reads a typed line such as `/name option:some value other:2`. The page completes with it; the server sends with it.
import type { ChoiceView, CommandView, OptionView } from './protocol.ts';

export interface CommandLine {
  command: CommandView;
  /** What stands between the name and the first option. */
  loose: string;
  given: { option: OptionView; text: string }[];
}

/** A value wins over a name, since taking a suggestion types the value. */
export function findChoice({ choices }: OptionView, typed: string): ChoiceView | undefined {
  const isTyped = (text: string): boolean => text.toLowerCase() === typed.toLowerCase();
  return choices.find(({ value }) => isTyped(value)) ?? choices.find(({ names }) => names.some(isTyped));
}

export function readCommandLine(line: string, commands: CommandView[]): CommandLine | undefined {
  const command = commands.find(({ name }) => `${line} `.startsWith(`/${name} `));
  if (!command) return undefined;

  const rest = line.slice(command.name.length + 1);
  // Only the command's own option names end a value, so that text may hold spaces and colons.
  const starts = [...rest.matchAll(/\s([^\s:]+):/g)].flatMap(({ 0: label, 1: name, index }) => {
    const option = command.options.find((candidate) => candidate.name === name);
    return option ? [{ option, index, valueIndex: index + label.length }] : [];
  });
  return {
    command,
    loose: rest.slice(0, starts[0]?.index).trim(),
    given: starts.map(({ option, valueIndex }, position) => ({
      option,
      text: rest.slice(valueIndex, starts[position + 1]?.index).trim(),
    })),
  };
}
