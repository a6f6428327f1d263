// Parses a typed command such as `/name option:some value other:2`. The page uses this to make suggestions, and the
// server to send the command.
import type { ChoiceView, CommandView, OptionView } from './protocol.ts';

export interface CommandLine {
  command: CommandView;
  /** The text between the command's name and its first named option. */
  unnamedText: string;
  given: { option: OptionView; text: string }[];
}

/**
 * The choice that `typed` stands for. A value wins over a name, since taking a suggestion types the value. The sign
 * before a user, a role or a channel may be left out.
 */
export function findChoice({ kind, choices }: OptionView, typed: string): ChoiceView | undefined {
  const isTyped = (text: string): boolean => text.toLowerCase() === typed.toLowerCase();
  const hasSign = kind === 'mention' || kind === 'channel';
  return (
    choices.find(({ value }) => isTyped(value) || (hasSign && isTyped(value.slice(1)))) ??
    choices.find(({ names }) => names.some(isTyped))
  );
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
    unnamedText: rest.slice(0, starts[0]?.index).trim(),
    given: starts.map(({ option, valueIndex }, position) => ({
      option,
      text: rest.slice(valueIndex, starts[position + 1]?.index).trim(),
    })),
  };
}
