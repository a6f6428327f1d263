// Reads the command line of `hunch`.
import { parseArgs } from 'node:util';
import { HostError } from '../platform/host-error.ts';

/** A mistake on the command line, after whose message the usage text is shown. */
export class UsageError extends HostError {}

/** What the command line asks for. `start` is `hunch` without a command. */
type Invocation =
  | { command: 'start' | 'playground' | 'help' | 'version' }
  | { command: 'play'; game?: string; seed?: string; language?: string }
  | { command: 'copy-data'; target: string }
  | { command: 'restore'; file: string }
  | { command: 'doctor'; channelId?: string };

const OPTIONS = {
  seed: { type: 'string' },
  language: { type: 'string' },
  channel: { type: 'string' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const;

type Parsed = ReturnType<typeof parseArgs<{ options: typeof OPTIONS; allowPositionals: true }>>;

function parse(argv: string[]): Parsed {
  // parseArgs would take a negative seed for an option, so `--seed -5` is joined into `--seed=-5`.
  const args = argv
    .join('\0')
    .replace(/(^|\0)--seed\0/, '$1--seed=')
    .split('\0')
    .filter(Boolean);
  try {
    return parseArgs({ args, options: OPTIONS, allowPositionals: true });
  } catch (error) {
    throw new UsageError(`${error instanceof Error ? (error.message.split('. ')[0] ?? '') : ''}.`);
  }
}

/** npm keeps an option for itself unless `--` comes first, and passes on only its value. The message says so. */
function rejectExtraArguments({ positionals, values: { seed, language, channel } }: Parsed): void {
  const [command] = positionals;
  const maxPositionals = command === 'playground' || command === 'doctor' ? 1 : 2;
  const hasWrongOption =
    ((seed ?? language) !== undefined && command !== 'play') || (channel !== undefined && command !== 'doctor');
  if (positionals.length <= maxPositionals && !hasWrongOption) return;
  const example = command === 'doctor' ? 'npm start -- doctor --channel ID' : 'npm run play -- guess --seed 99';
  throw new UsageError(`That is more than the command takes. Through npm, put -- first: ${example}`);
}

/** Takes the arguments after the program's name. Throws a `HostError` that says what is wrong with them. */
export function readArguments(argv: string[]): Invocation {
  const parsed = parse(argv);
  const { seed, language, channel, help, version } = parsed.values;
  const [command, operand] = parsed.positionals;
  if (help || command === 'help') return { command: 'help' };
  if (version) return { command: 'version' };
  rejectExtraArguments(parsed);

  switch (command) {
    case undefined:
      return { command: 'start' };
    case 'playground':
      return { command };
    case 'play':
      return { command, game: operand, seed, language };
    case 'copy-data':
      if (operand) return { command, target: operand };
      throw new HostError(
        'Name a target: hunch copy-data backup.db, or hunch copy-data postgres://user@host/database.',
      );
    case 'restore':
      if (operand) return { command, file: operand };
      throw new HostError('Name the backup: hunch restore backup.db.');
    case 'doctor':
      if (channel === undefined || /^\d{17,20}$/.test(channel)) return { command, channelId: channel };
      throw new HostError(
        "--channel takes a channel's id: switch on Developer Mode in Discord's settings, right-click the channel and choose Copy Channel ID.",
      );
    default:
      throw new UsageError(`There is no command "${command}".`);
  }
}
