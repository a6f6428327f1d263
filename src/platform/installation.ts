import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Where Hunch is installed, which need not be the working folder. */
export const OWN_FOLDER = resolve(fileURLToPath(new URL('../..', import.meta.url)));

interface Package {
  version: string;
  engines: { node: string };
}

export const readPackage = (): Package => JSON.parse(readFileSync(join(OWN_FOLDER, 'package.json'), 'utf8')) as Package;
