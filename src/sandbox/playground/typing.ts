// Turns what a player typed into a message or a command, as Discord's client does.
import type { Channel, Interaction, Message, OptionValues, User } from '../index.ts';
import { readCommandLine, type CommandLine } from './command-line.ts';
import type { OptionView, View } from './protocol.ts';
import { mentionsOf, type Stage } from './stage.ts';
import { commandsFor } from './view.ts';

const findMention = (stage: Stage, typed: string): View['mentions'][number] | undefined =>
  mentionsOf(stage).find(({ handle }) => handle.toLowerCase() === typed.toLowerCase());

function withMentions(stage: Stage, text: string): string {
  return text.replace(/(?<!\S)@&?\w+/g, (typed) => {
    const named = findMention(stage, typed);
    if (!named) return typed;
    return named.isRole ? `<@&${named.id}>` : `<@${named.id}>`;
  });
}

/** Text that does not fit its option stays text, and the sandbox says what was wanted. */
function valueOf(stage: Stage, { kind, choices }: OptionView, typed: string): OptionValues[string] {
  const lowered = typed.toLowerCase();
  const choice = choices.find(({ value, label }) => [value, label].some((name) => name.toLowerCase() === lowered));
  const text = choice?.value ?? typed;
  switch (kind) {
    case 'text':
      return choice ? text : withMentions(stage, text);
    case 'number':
      return /^[-+]?\d+(\.\d+)?$/.test(text) ? Number(text) : text;
    case 'boolean':
      return choice ? text === 'true' : text;
    case 'mention':
      return findMention(stage, text.replace(/^@?/, '@'))?.id ?? text;
  }
}

function optionsOf(stage: Stage, { command, loose, given }: CommandLine): OptionValues {
  const [first] = command.options;
  if (loose !== '' && !first?.required) {
    const names = command.options.map(({ name }) => `${name}:`).join(' ');
    throw new Error(`/${command.name} does not take "${loose}". ${names ? `Its options are ${names}` : ''}`.trim());
  }
  const all = loose !== '' && first ? [{ option: first, text: loose }, ...given] : given;
  return Object.fromEntries(
    all.filter(({ text }) => text !== '').map(({ option, text }) => [option.name, valueOf(stage, option, text)]),
  );
}

export function sendLine(
  stage: Stage,
  player: User,
  channel: Channel,
  line: string,
  replyTo?: Message,
): Interaction | undefined {
  if (!line.startsWith('/')) {
    stage.sandbox.type(player, channel, withMentions(stage, line), { replyTo });
    return undefined;
  }
  const commandLine = readCommandLine(line, commandsFor(stage, player, channel));
  if (!commandLine) throw new Error('There is no such command here. Type / to see them all.');
  return stage.sandbox.command(player, channel, commandLine.command.name, optionsOf(stage, commandLine));
}
