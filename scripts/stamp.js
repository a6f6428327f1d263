// The build leaves a stamp in dist/ with two checksums, of the source that it read and of the files that it wrote.
// Node runs an empty or outdated file without complaint, so every start compares the stamp with what is on the disk.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, URL } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
export const DIST = join(ROOT, 'dist');
export const STAMP = join(DIST, 'stamp');

/** The kinds of file that the build reads and writes. Hidden files, such as an editor's, are left out. */
const BUILD_FILE = /^\w.*\.(ts|js|map|html|css|svg)$/;

/** The paths of those files under `folder`, from the root, in the same form and order on every system. */
export const filesIn = (folder) =>
  readdirSync(join(ROOT, folder), { withFileTypes: true })
    .flatMap((entry) => {
      const path = `${folder}/${entry.name}`;
      if (entry.isDirectory()) return filesIn(path);
      return BUILD_FILE.test(entry.name) ? [path] : [];
    })
    .sort();

/** Goes by contents, because git, npm and Docker do not keep the time at which a file was changed. */
function checksum(...folders) {
  const hash = createHash('sha256');
  for (const path of folders.flatMap(filesIn)) hash.update(`${path}\0`).update(readFileSync(join(ROOT, path)));
  return hash.digest('hex');
}

export const sourceChecksum = () => checksum('commands', 'scripts', 'src');
export const outputChecksum = () => checksum('dist');

/** Says why the build must not be run, or returns undefined if it is whole and up to date. */
export function buildProblem() {
  if (!existsSync(STAMP)) return 'Hunch has not been built';
  try {
    const [source, output] = readFileSync(STAMP, 'utf8').split('\n');
    if (output !== outputChecksum()) return "Hunch's build is damaged";
    if (source !== sourceChecksum()) return "Hunch's source has changed since it was built";
  } catch (error) {
    return `Hunch's build cannot be checked (${error.message})`;
  }
}
