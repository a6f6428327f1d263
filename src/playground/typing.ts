// Turns what a player typed into a message or a command, as Discord's client does.
import type { Channel, Interaction, Message, OptionValues, User } from '../sandbox/index.ts';
import { findChoice, readCommandLine, type CommandLine } from './command-line.ts';
import { channelsBeside, EVERYONE, mentionsIn, whyNoCommands } from './places.ts';
import type { OptionView, View } from './protocol.ts';
import type { Stage } from './stage.ts';
import { commandsFor } from './view.ts';

type Mentions = View['mentions'];

/** What a typed name can stand for. */
interface Nameable {
  mentions: Mentions;
  channels: Channel[];
}

const findMention = (mentions: Mentions, typed: string): Mentions[number] | undefined =>
  mentions.find(({ handle, name }) => [handle, `@${name}`].some((each) => each.toLowerCase() === typed.toLowerCase()));

function withMentions(mentions: Mentions, text: string): string {
  return text.replace(/(?<!\S)@&?\w+/g, (typed) => {
    const named = findMention(mentions, typed);
    // Discord's markup for @everyone is the word itself.
    if (!named || named.handle === EVERYONE) return typed;
    return named.isRole ? `<@&${named.id}>` : `<@${named.id}>`;
  });
}

/**
 * An option's value from its typed text. Text that does not fit is passed on, so that the sandbox reports the error.
 */
function valueOf({ mentions, channels }: Nameable, option: OptionView, typed: string): OptionValues[string] {
  const choice = findChoice(option, typed);
  const text = choice?.value ?? typed;
  switch (option.kind) {
    case 'text':
      return choice ? text : withMentions(mentions, text);
    case 'number':
      return /^[-+]?\d+(\.\d+)?$/.test(text) ? Number(text) : text;
    case 'boolean':
      return choice ? text === 'true' : text;
    case 'mention':
      return findMention(mentions, text.replace(/^@?/, '@'))?.id ?? text;
    case 'channel':
      return channels.find(({ name }) => name.toLowerCase() === typed.toLowerCase().replace(/^#/, ''))?.id ?? text;
  }
}

function optionsOf(nameable: Nameable, { command, unnamedText, given }: CommandLine): OptionValues {
  const [first] = command.options;
  if (unnamedText !== '' && !first?.required) {
    const names = command.options.map(({ name }) => `${name}:`).join(' ');
    throw new Error(
      `/${command.name} does not take "${unnamedText}". ${names ? `Its options are ${names}` : ''}`.trim(),
    );
  }
  const all = unnamedText !== '' && first ? [{ option: first, text: unnamedText }, ...given] : given;
  return Object.fromEntries(
    all.filter(({ text }) => text !== '').map(({ option, text }) => [option.name, valueOf(nameable, option, text)]),
  );
}

/** Sends a line as a message, or as a command if it begins with a slash. Only a command returns an interaction. */
export function sendLine(
  stage: Stage,
  player: User,
  channel: Channel,
  line: string,
  replyTo?: Message,
): Interaction | undefined {
  const mentions = mentionsIn(stage, channel);
  if (!line.startsWith('/')) {
    stage.sandbox.type(player, channel, withMentions(mentions, line), { replyTo });
    return undefined;
  }
  const commands = commandsFor(stage, player, channel);
  if (commands.length === 0) throw new Error(whyNoCommands(stage, player, channel));
  const commandLine = readCommandLine(line, commands);
  if (!commandLine) throw new Error('There is no such command here. Type / to see them all.');
  const options = optionsOf({ mentions, channels: channelsBeside(stage, channel) }, commandLine);
  return stage.sandbox.command(player, channel, commandLine.command.name, options);
}
