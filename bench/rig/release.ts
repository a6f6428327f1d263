import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { tempFolder } from './cleanup.ts';

const FIRST_RELEASE = '1a002c2';
const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Takes the first release out of git, and returns its program. It runs on the packages that are installed here. */
export function unpackFirstRelease(): string {
  const folder = tempFolder();
  const archive = join(folder, 'release.tar');
  try {
    execFileSync('git', ['archive', '--output', archive, FIRST_RELEASE], { cwd: ROOT, stdio: 'pipe' });
  } catch (cause) {
    throw new Error(`This scenario needs a git clone that has the commit ${FIRST_RELEASE}.`, { cause });
  }
  execFileSync('tar', ['-xf', archive], { cwd: folder });
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'));
  return join(folder, 'bin/hunch.js');
}
