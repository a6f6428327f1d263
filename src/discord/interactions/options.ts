import { ApplicationCommandOptionType, type APIChatInputApplicationCommandInteractionData } from 'discord.js';

/** The options that a slash command was sent with. */
export interface Options {
  subcommand?: string;
  values: Record<string, string | number | boolean | undefined>;
  /** An option's value as text. For a user, a role or a channel, that is its id. */
  text(name: string): string | undefined;
  /** Whether the user whom this option names is a bot. */
  isBot(name: string): boolean;
}

export function optionsFrom(
  data: Pick<APIChatInputApplicationCommandInteractionData, 'options' | 'resolved'>,
): Options {
  const { options: given = [], resolved } = data;
  const [first] = given;
  if (first?.type === ApplicationCommandOptionType.Subcommand)
    return { ...optionsFrom({ options: first.options, resolved }), subcommand: first.name };
  const values = Object.fromEntries(
    given.flatMap((option) => ('value' in option ? [[option.name, option.value] as const] : [])),
  );
  return {
    values,
    text: (name) => values[name]?.toString(),
    isBot: (name) => resolved?.users?.[String(values[name])]?.bot === true,
  };
}
