// What a host can do about each known error from SQLite.
import { existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { codeOf, describeError } from '../../platform/host-error.ts';

const REBUILD = 'run "npm rebuild better-sqlite3 --ignore-scripts=false" in Hunch\'s folder';

export function sqliteCure(path: string, error: unknown): string | undefined {
  const [code, description] = [codeOf(error), describeError(error)];
  if (/NODE_MODULE_VERSION|did not self-register/.test(description))
    return `SQLite was built for another version of Node, so ${REBUILD}, with the Node that runs the bot (${process.version})`;
  if (code === 'ERR_DLOPEN_FAILED')
    return `SQLite was built for another system, as when node_modules is copied from another machine, so ${REBUILD} on this one`;
  if (description.includes('Could not locate the bindings file'))
    return `SQLite was not built when Hunch was installed, so ${REBUILD}; where there is no ready-made build, that needs Python and a C++ compiler`;
  if (existsSync(path) && statSync(path).isDirectory())
    return 'that is a folder, so name a file in it, such as hunch.db';
  if (/^(ENOTDIR|EEXIST|ENOENT|ENAMETOOLONG|ELOOP|EINVAL)$/.test(code))
    return 'its folder cannot be made, so choose a path with no file or broken link in the place of a folder';
  if (/^(SQLITE_FULL|ENOSPC|EDQUOT)$/.test(code)) return 'the disk is full, so make room on it';
  if (code === 'EROFS') return 'the disk is read-only, so choose a path on one that can be written, such as a volume';
  if (/^(SQLITE_(READONLY|CANTOPEN|PERM)|EACCES|EPERM)/.test(code))
    return `let the bot's user write to both the file and the folder ${dirname(path)}, or choose a path on a disk that is not read-only`;
  if (/^SQLITE_(BUSY|LOCKED)/.test(code))
    return 'another program keeps it locked, so close that one, which may be a database browser or a backup';
  if (code.startsWith('SQLITE_IOERR'))
    return 'the disk failed, so check that it has room, is within its quota and is no network share';
  return undefined;
}
