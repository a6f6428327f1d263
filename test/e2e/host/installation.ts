// A copy of Hunch that a test may change or damage.
import { cpSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { tempFolder } from '../../harness/process.ts';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));

/** Copies the source and the build, and links to the packages. Returns the copy's folder. */
export function copyOfHunch({ onTestFinished }) {
  const parent = tempFolder();
  const folder = join(parent, "Ada's bot");
  onTestFinished(() => rmSync(parent, { recursive: true }));
  for (const part of ['bin', 'commands', 'dist', 'scripts', 'src', 'package.json'])
    cpSync(join(ROOT, part), join(folder, part), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');
  return folder;
}

export function edit(folder, file, from, to) {
  const path = join(folder, file);
  const before = readFileSync(path, 'utf8');
  const after = before.replace(from, to);
  if (after === before) throw new Error(`${file} does not contain ${from}.`);
  writeFileSync(path, after);
}
