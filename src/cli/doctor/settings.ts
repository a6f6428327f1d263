// Checks .env and the environment's variables.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readConfig, type Config } from '../../platform/config/config.ts';
import { readEnvFile, misnamedEnvFile } from '../../platform/config/env-file.ts';
import { failureFrom, ok, warn, type Finding, type Report } from './finding.ts';

export type Variables = Record<string, string | undefined>;

export interface Settings {
  /** The configuration that the valid variables give. */
  config: Config;
  /** The names of the variables that are invalid. */
  refused: string[];
}

function checkEnvFile(env: Variables, folder: string): { file: Variables; finding: Finding } {
  const path = join(folder, '.env');
  try {
    const file = readEnvFile(folder);
    const misnamed = misnamedEnvFile(folder);
    if (misnamed) return { file, finding: warn(misnamed) };
    if (!existsSync(path)) return { file, finding: ok(`There is no ${path}, so only the environment counts.`) };
    const overridden = Object.keys(file).filter((name) => file[name] && env[name] && env[name] !== file[name]);
    if (overridden.length === 0) return { file, finding: ok(`Read ${path}.`) };
    return {
      file,
      finding: warn(
        `Read ${path}, but the environment overrides its ${overridden.join(', ')}: unset that to use the file's.`,
      ),
    };
  } catch (error) {
    return { file: {}, finding: failureFrom(error) };
  }
}

/** Reads the variables one by one, to report every invalid one and still use the rest. A start stops at the first. */
export function checkSettings(env: Variables, folder: string, report: Report): Settings {
  const { file, finding } = checkEnvFile(env, folder);
  report('.env', finding);
  const only = (names: string[]): Variables[] =>
    [env, file].map((source) => Object.fromEntries(names.map((name) => [name, source[name]])));

  const accepted: string[] = [];
  const refused: string[] = [];
  // Sorting puts SHARD_COUNT before SHARD_IDS, which needs it. HTTPS_PROXY comes last, as it depends on the token and
  // NO_PROXY.
  const isProxy = (name: string): number => Number(name.toUpperCase() === 'HTTPS_PROXY');
  const names = Object.keys({ ...env, ...file }).sort();
  for (const name of names.sort((one, other) => isProxy(one) - isProxy(other))) {
    try {
      readConfig(...only([...accepted, name]));
      accepted.push(name);
    } catch (error) {
      refused.push(name);
      report('Settings', failureFrom(error));
    }
  }
  if (refused.length === 0) report('Settings', ok('All that are set are valid.'));
  return { config: readConfig(...only(accepted)), refused };
}
