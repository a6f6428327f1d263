import { existsSync, readFileSync } from 'node:fs';
import { SourceMap, type SourceMapPayload } from 'node:module';
import { fileURLToPath } from 'node:url';

const COMPILED_PLACE = /(file:\S+\/dist\/[\w-]+\.js):(\d+):(\d+)/g;

/** A bug may throw at every move, and a map takes tens of milliseconds to read. */
const maps = new Map<string, SourceMap>();

// Node could do this for every stack, but would then hold the source maps of all packages in memory.
function inSource(place: string, file: string, line: string, column: string): string {
  const path = `${fileURLToPath(file)}.map`;
  if (!existsSync(path)) return place;
  const map = maps.get(path) ?? new SourceMap(JSON.parse(readFileSync(path, 'utf8')) as SourceMapPayload);
  maps.set(path, map);
  const entry = map.findEntry(Number(line) - 1, Number(column) - 1);
  if (!('originalSource' in entry)) return place;
  return `${entry.originalSource.replace(/^(\.\.\/)+/, '')}:${entry.originalLine + 1}`;
}

/** Where an error came from, by the lines of the TypeScript source. It leaves out the message, which may hold secrets. */
export const framesOf = ({ stack }: Error): string | undefined =>
  stack
    ?.match(/^ +at .*/gm)
    ?.join('\n')
    .replace(COMPILED_PLACE, inSource);
