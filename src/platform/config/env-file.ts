// Reads the settings in a .env file.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { parse } from 'dotenv';
import { describeError, HostError } from '../host-error.ts';

const REPLACEMENT_CHARACTER = '\ufffd';

/** Decodes as a browser does: by the byte-order mark, which Windows writes with UTF-16, and otherwise as UTF-8. */
function readText(path: string): string {
  try {
    return legacyHookDecode(readFileSync(path));
  } catch (error) {
    throw new HostError(
      `${path} cannot be read (${describeError(error)}): make it a text file that the bot's user may read.`,
    );
  }
}

function withoutPastingMistakes(text: string): string {
  return (
    text
      // Text copied from a web page brings invisible characters and no-break spaces along.
      .replace(/\p{Cf}/gu, '')
      .replace(/\p{Zs}/gu, ' ')
      // cmd's `echo "NAME=value"` writes the quotes too.
      .replace(/^ *"(\w+=[^"\r\n]*)" *$/gm, '$1')
  );
}

/** The settings in `folder`'s .env file, if it has one. Throws a `HostError` for a file that would be misread. */
export function readEnvFile(folder: string): Record<string, string> {
  const path = join(folder, '.env');
  if (!existsSync(path)) return {};
  const text = readText(path);
  if (text.includes('\0')) {
    throw new HostError(
      `${path} has zero bytes in it, as UTF-16 without a byte-order mark does, or a line added by PowerShell's >>: write the file again as UTF-8.`,
    );
  }
  const settings = parse(withoutPastingMistakes(text));
  const garbled = Object.keys(settings).find((name) => settings[name]?.includes(REPLACEMENT_CHARACTER));
  if (garbled !== undefined)
    throw new HostError(`${garbled} in ${path} has bytes that are not valid text: save the file as UTF-8.`);
  return settings;
}

/** A warning about a .env.txt in `folder`, if there is one. Notepad adds .txt to a name, and Explorer then hides it. */
export const misnamedEnvFile = (folder: string): string | undefined =>
  existsSync(join(folder, '.env.txt'))
    ? 'Found .env.txt, which is not read: rename it to .env, without the .txt.'
    : undefined;
