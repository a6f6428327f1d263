import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { parse } from 'dotenv';
import { describeError, HostError } from '../host-error.ts';

/** The encoding of a file with no byte-order mark, by where its first character has a zero byte. */
const UNMARKED = ['utf-16be', 'utf-16le'];

/** PowerShell's `>` and Notepad's "Unicode" write UTF-16, which dotenv would read as empty. */
const decode = (bytes: Buffer): string => legacyHookDecode(bytes, UNMARKED[bytes.indexOf(0)] ?? 'utf-8');

function tidied(text: string): string {
  return (
    text
      // PowerShell's `>>` adds UTF-16 to a UTF-8 file.
      .replaceAll('\0', '')
      // A one-byte line end after UTF-16 is half a character.
      .replace(/\ufffd$/, '')
      // Text copied from a web page brings invisible characters and no-break spaces along.
      .replace(/\p{Cf}/gu, '')
      .replace(/\p{Zs}/gu, ' ')
      // cmd's `echo "NAME=value"` writes the quotes too.
      .replace(/^ *"(\w+=[^"\r\n]*)" *$/gm, '$1')
  );
}

/** The settings in `folder`'s .env file, if it has one. */
export function readEnvFile(folder: string): Record<string, string> {
  const path = join(folder, '.env');
  if (!existsSync(path)) return {};
  try {
    return parse(tidied(decode(readFileSync(path))));
  } catch (error) {
    throw new HostError(
      `${path} cannot be read (${describeError(error)}): make it a text file that the bot's user may read.`,
    );
  }
}

/** Notepad adds .txt to a name unless told not to, and Explorer then hides it. */
export const strayEnvFile = (folder: string): string | undefined =>
  existsSync(join(folder, '.env.txt'))
    ? 'Found .env.txt, which is not read: rename it to .env, without the .txt.'
    : undefined;
