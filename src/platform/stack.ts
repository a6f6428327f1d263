// Turns the stack of an error into places in the TypeScript source, for the log. Node's --enable-source-maps would do
// this too, but it keeps the source maps of all packages in memory.
import { readFileSync } from 'node:fs';
import { SourceMap, type SourceMapPayload } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { OWN_FOLDER } from './installation.ts';

const DIST_URL = pathToFileURL(join(OWN_FOLDER, 'dist/')).href;
const LOCATION = /(file:\S+\.js):(\d+):(\d+)/g;

/** Undefined if the map cannot be read, as when a newer build has replaced the one that is running. */
function readSourceMap(fileUrl: string): SourceMap | undefined {
  try {
    return new SourceMap(JSON.parse(readFileSync(new URL(`${fileUrl}.map`), 'utf8')) as SourceMapPayload);
  } catch {
    return undefined;
  }
}

/** Returns a function that gives the frames of an error's stack. The message is left out, since it may have secrets. */
export function createStackFormatter(): (error: Error) => string | undefined {
  // A bug may throw at every move, and a map takes tens of milliseconds to read. The build has a few dozen of them.
  const maps = new Map<string, SourceMap | undefined>();

  function toSource(location: string, fileUrl: string, line: string, column: string): string {
    if (!fileUrl.startsWith(DIST_URL)) return location;
    if (!maps.has(fileUrl)) maps.set(fileUrl, readSourceMap(fileUrl));
    const entry = maps.get(fileUrl)?.findEntry(Number(line) - 1, Number(column) - 1);
    if (!entry || !('originalSource' in entry)) return location;
    return `${entry.originalSource.replace(/^(\.\.\/)+/, '')}:${entry.originalLine + 1}`;
  }

  return ({ stack }) =>
    stack
      ?.match(/^ +at .*/gm)
      ?.join('\n')
      .replace(LOCATION, toSource);
}
