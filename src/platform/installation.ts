// Where Hunch is installed, and what its package.json says.
import { createRequire } from 'node:module';
import { dirname } from 'node:path';

// `imports` in package.json leads to that file from both src/ and dist/.
const require = createRequire(import.meta.url);

/** The folder that Hunch is installed in, which need not be the working folder. */
export const OWN_FOLDER = dirname(require.resolve('#package.json'));

interface Package {
  version: string;
  engines: { node: string };
}

export const readPackage = (): Package => require('#package.json') as Package;
