// What could come next in a half-typed line: a command, an option, a value or a mention.
import { findChoice, readCommandLine, type CommandLine } from '../command-line.ts';
import type { ChoiceView, OptionView, View } from '../protocol.ts';

export interface Suggestion {
  label: string;
  detail: string;
  /** The whole line as it will be if this suggestion is taken. */
  line: string;
}

/** What the popup above the message box shows. */
export interface Offer {
  hint: string;
  suggestions: Suggestion[];
  /** The line makes no sense as it stands, so Enter takes the first suggestion instead of sending. */
  isUnfinished: boolean;
}

export const NO_OFFER: Offer = { hint: '', suggestions: [], isUnfinished: false };

const begins = (text: string, typed: string): boolean => text.toLowerCase().startsWith(typed.toLowerCase());
const withoutEnd = (line: string, end: string): string => line.slice(0, line.length - end.length);

const describe = ({ description, bounds, required }: OptionView): string =>
  [description, bounds, required && 'required'].filter(Boolean).join(' · ');

function offerCommands(line: string, { commands, whyNoCommands }: View): Offer {
  const suggestions = commands
    .filter(({ name }) => begins(`/${name}`, line))
    .map(({ name, description }) => ({ label: `/${name}`, detail: description, line: `/${name} ` }));
  const isUnfinished = !suggestions.some(({ label }) => label === line);
  const hint = whyNoCommands ?? (suggestions.length > 0 ? 'Commands' : 'No command matches.');
  return { hint, suggestions, isUnfinished };
}

const choicesBegunBy = ({ choices }: OptionView, typed: string): ChoiceView[] =>
  choices.filter(
    ({ value, names }) =>
      ['', '@', '#'].some((sign) => begins(value, sign + typed)) || names.some((name) => begins(name, typed)),
  );

function offerValues(line: string, option: OptionView, typed: string): Offer {
  const suggestions = choicesBegunBy(option, typed).map(({ value, names: [detail = ''] }) => ({
    label: value,
    detail,
    line: `${withoutEnd(line, typed)}${value} `,
  }));
  const isUnfinished = !findChoice(option, typed);
  return { hint: `${option.name}: ${describe(option)}`, suggestions, isUnfinished };
}

function offerOptions(line: string, word: string, { command, given }: CommandLine): Offer {
  const suggestions = command.options
    .filter((option) => begins(option.name, word) && !given.some((entry) => entry.option === option))
    .map((option) => ({
      label: option.name,
      detail: describe(option),
      line: `${withoutEnd(line, word)}${option.name}:`,
    }));
  const current = given.at(-1)?.option ?? command.options.find(({ required }) => required);
  const mayBeText = current?.kind === 'text' && current.choices.length === 0;
  return { hint: `/${command.name}: ${command.description}`, suggestions, isUnfinished: word !== '' && !mayBeText };
}

function offerMentions(line: string, word: string, { mentions }: View): Offer {
  const suggestions = mentions
    .filter(({ name, handle, isHere }) => isHere && (begins(`@${name}`, word) || begins(handle, word)))
    .map(({ name, handle, isRole }) => ({
      label: handle,
      detail: isRole ? 'role' : handle === `@${name}` ? '' : name,
      line: `${withoutEnd(line, word)}${handle} `,
    }));
  const isUnfinished = !suggestions.some(({ label }) => label === word);
  return suggestions.length > 0 ? { hint: 'Mentions', suggestions, isUnfinished } : NO_OFFER;
}

/** Whether an option's value is still being typed. A space ends it, unless the words so far begin a choice's name. */
function isInValue(line: string, word: string, { option, text }: CommandLine['given'][number]): boolean {
  if (word === text || word === `${option.name}:${text}`) return true;
  return word !== '' && line.endsWith(text) && choicesBegunBy(option, text).length > 0;
}

export function offerFor(line: string, view: View): Offer {
  const word = line.slice(line.lastIndexOf(' ') + 1);
  if (!line.startsWith('/')) return word.startsWith('@') ? offerMentions(line, word, view) : NO_OFFER;

  const commandLine = readCommandLine(line, view.commands);
  if (!commandLine || line === `/${commandLine.command.name}`) return offerCommands(line, view);
  const last = commandLine.given.at(-1);
  return last && isInValue(line, word, last)
    ? offerValues(line, last.option, last.text)
    : offerOptions(line, word, commandLine);
}
