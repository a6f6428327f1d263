// A journal is a file in which SQLite keeps changes beside a database: the write-ahead log `NAME-wal`, or the rollback
// journal `NAME-journal`. A killed process leaves its journal behind. If the database is then replaced, SQLite applies
// that foreign journal to the new file, which undoes the replacement or damages it. This module finds such journals,
// by the layouts in https://sqlite.org/fileformat.html. A journal counts as foreign only if there is proof.
import { closeSync, existsSync, openSync, readSync, realpathSync, renameSync, statSync } from 'node:fs';
import Database from 'better-sqlite3';
import { codeOf } from '../../platform/host-error.ts';
import { previousStampIn, stampIn } from './sqlite-stamp.ts';

export const JOURNAL_SUFFIXES = ['-wal', '-journal'];

const DATABASE_HEADER_BYTES = 100;
const WAL_HEADER_BYTES = 32;
const FRAME_HEADER_BYTES = 24;
const ROLLBACK_HEADER_BYTES = 28;

/** SQLite follows symbolic links, and keeps the journals beside the file that they lead to. */
export const realPathOf = (path: string): string => (existsSync(path) ? realpathSync(path) : path);

/** The current time, in a form that every system allows in a file's name. */
export const timeForFileName = (): string => new Date().toISOString().replace(/[:.]/g, '-');

/** Reads part of a file. Returns undefined if the file is missing or too short. */
function readPart(path: string, length: number, position = 0): Buffer | undefined {
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    const bytes = Buffer.alloc(length);
    return readSync(file, bytes, 0, length, position) === length ? bytes : undefined;
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes(codeOf(error))) return undefined;
    throw error;
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

const isInWalMode = (header: Buffer): boolean => header[18] === 2 && header[19] === 2;

/** Whether the file has exactly as many pages as its header says. */
const isComplete = (path: string, header: Buffer): boolean =>
  statSync(path).size === header.readUInt16BE(16) * header.readUInt32BE(28);

/** All stamps in the copies of page 1 that the write-ahead log holds. */
function stampsInWal(wal: string, walHeader: Buffer): number[] {
  const frameBytes = FRAME_HEADER_BYTES + walHeader.readUInt32BE(8);
  const salt = walHeader.subarray(16, 24);
  const stamps = [];
  for (let position = WAL_HEADER_BYTES; ; position += frameBytes) {
    const frame = readPart(wal, FRAME_HEADER_BYTES + DATABASE_HEADER_BYTES, position);
    // SQLite reuses the file after a checkpoint. Frames with another salt are from before that, and no longer count.
    if (!frame?.subarray(8, 16).equals(salt)) return stamps;
    const page = frame.subarray(FRAME_HEADER_BYTES);
    if (frame.readUInt32BE(0) === 1) stamps.push(stampIn(page), previousStampIn(page));
  }
}

function hasForeignWal(path: string): boolean {
  const wal = `${path}-wal`;
  const walHeader = readPart(wal, WAL_HEADER_BYTES);
  if (!walHeader) return false;
  const header = readPart(path, DATABASE_HEADER_BYTES);
  if (!header || !isInWalMode(header)) return true;
  const stamps = stampsInWal(wal, walHeader);
  // If a running bot has made a checkpoint meanwhile, the two files were read at different moments and prove nothing.
  const isUnchanged =
    readPart(path, DATABASE_HEADER_BYTES)?.equals(header) === true &&
    readPart(wal, WAL_HEADER_BYTES)?.equals(walHeader) === true;
  return isUnchanged && stamps.length > 0 && !stamps.includes(stampIn(header));
}

/** Whether the process that wrote the rollback journal is gone. Only SQLite can see that, by the file's locks. */
function wouldRollBack(path: string): boolean {
  const database = new Database(path, { readonly: true, timeout: 0 });
  try {
    database.pragma('schema_version');
    return false;
  } catch (error) {
    return codeOf(error) === 'SQLITE_READONLY_ROLLBACK';
  } finally {
    database.close();
  }
}

/** A file in WAL mode needs no rollback journal, and a complete file is never one that a journal should empty. */
function hasForeignRollbackJournal(path: string): boolean {
  const journalHeader = readPart(`${path}-journal`, ROLLBACK_HEADER_BYTES);
  const header = journalHeader && readPart(path, DATABASE_HEADER_BYTES);
  if (!journalHeader || !header) return false;
  const pagesAfterRollback = journalHeader.readUInt32BE(16);
  return (isInWalMode(header) || (pagesAfterRollback === 0 && isComplete(path, header))) && wouldRollBack(path);
}

/**
 * The paths of the journals beside `location` that were written for another file. Call this before the process opens
 * that database: it reads the file directly, and on POSIX systems that releases the locks of the process's connections.
 */
export function foreignJournals(location: string): string[] {
  const path = realPathOf(location);
  return [
    ...(hasForeignWal(path) ? [`${path}-wal`] : []),
    ...(hasForeignRollbackJournal(path) ? [`${path}-journal`] : []),
  ];
}

/** Renames each foreign journal, so that SQLite neither applies nor deletes it, and tells the host with `warn`. */
export function setAsideForeignJournals(location: string, warn: (message: string) => void): void {
  for (const journal of foreignJournals(location)) {
    const kept = `${journal}.foreign-${timeForFileName()}.bak`;
    try {
      renameSync(journal, kept);
    } catch (error) {
      // Another process that is starting has renamed it first.
      if (codeOf(error) === 'ENOENT') continue;
      throw error;
    }
    warn(`${journal} was written for a database that has since been replaced, so it was set aside as ${kept}.`);
  }
}
