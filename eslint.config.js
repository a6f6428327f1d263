import { existsSync, readdirSync } from 'node:fs';
import { fileURLToPath, URL } from 'node:url';
import js from '@eslint/js';
import { importX } from 'eslint-plugin-import-x';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

/** The layers of `src/`, from the top. Each may import those below it, and none above. */
const LAYERS = ['cli', 'features', 'discord', 'engine', 'games', 'view', 'i18n'];
const below = (layer) => LAYERS.slice(LAYERS.indexOf(layer) + 1);

/** What each folder may import from `src/`, beside its own files. docs/architecture.md has the picture. */
const MAY_IMPORT = {
  commands: [...below('cli'), 'platform'],
  'src/features': [...below('features'), 'store', 'platform'],
  'src/discord': [...below('discord'), 'store', 'platform'],
  'src/engine': [...below('engine'), 'store', 'platform'],
  'src/games': below('games'),
  'src/view': [...below('view'), 'platform'],
  'src/i18n': [],
  'src/store': ['platform'],
  'src/platform': [],
  'src/playground': ['sandbox'],
  'src/sandbox': [],
};

/** The features that have rules of their own, in a folder `game/`. That folder is as pure as `src/games/`. */
const FEATURE_RULES = readdirSync(new URL('src/features', import.meta.url))
  .map((feature) => `src/features/${feature}/game`)
  .filter((folder) => existsSync(new URL(folder, import.meta.url)));

const own = (folder) => (folder.startsWith('src/') ? [folder.slice('src/'.length)] : []);

const zones = [
  ...Object.entries(MAY_IMPORT).flatMap(([target, allowed]) => [
    { target, from: 'src', except: [...allowed, ...own(target)] },
    ...(target === 'commands' ? [] : [{ target, from: 'commands' }]),
  ]),
  ...FEATURE_RULES.map((target) => ({ target, from: 'src', except: [...below('engine'), ...own(target)] })),
  // The engine and the Discord layer know the contract of a game, and no game's rules.
  ...['src/engine', 'src/discord'].map((target) => ({ target, from: 'src/games/*/**' })),
];

/** These layers get the time from the `Clock` that they are given, so that a test can move it. */
const usesOnlyItsClock = {
  files: ['src/{discord,engine,features}/**'],
  rules: {
    'no-restricted-globals': ['error', 'setTimeout', 'setInterval', 'performance'],
    'no-restricted-properties': ['error', { object: 'Date', property: 'now', message: 'Use the clock.' }],
    'no-restricted-syntax': [
      'error',
      { selector: 'ImportSpecifier[imported.name=/^set(Timeout|Interval)$/]', message: 'Use the clock.' },
    ],
  },
};

/** A game gets the time and its random numbers from its `GameContext`, so that it plays the same after a restart. */
function pureGames(files, fromCrypto, packages = ['zod']) {
  const message = 'A game is pure: see docs/architecture.md.';
  const paths = [{ name: 'node:crypto', allowImportNames: fromCrypto, message }];
  const patterns = [{ regex: `^(?!\\.|(${packages.join('|')}|node:crypto)$)`, message }];
  const globals = [
    'Date',
    'setTimeout',
    'setInterval',
    'setImmediate',
    'queueMicrotask',
    'performance',
    'process',
    'crypto',
    'fetch',
    'global',
    'globalThis',
  ];
  return {
    files,
    rules: {
      'no-restricted-imports': ['error', { paths, patterns }],
      'no-restricted-globals': ['error', ...globals.map((name) => ({ name, message }))],
      'no-restricted-properties': [
        'error',
        { object: 'Math', property: 'random', message },
        { object: 'Intl', property: 'DateTimeFormat', message },
      ],
      'no-restricted-syntax': ['error', { selector: 'ImportExpression', message }],
    },
  };
}

export default defineConfig(
  { ignores: ['dist'] },
  js.configs.recommended,
  {
    files: ['{src,commands,bench,scripts}/**/*.ts'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      // Guard clauses answer and leave in one line: `if (!session) return request.tell(…)`.
      '@typescript-eslint/no-confusing-void-expression': 'off',
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    },
  },
  { files: ['test/**/*.ts', '*.ts'], extends: [tseslint.configs.recommended] },

  {
    files: ['**/*.ts'],
    plugins: { 'import-x': importX },
    settings: { 'import-x/extensions': ['.ts'] },
    rules: {
      'import-x/no-cycle': ['error', { includeTypes: true, ignoreExternal: true }],
      'import-x/no-restricted-paths': ['error', { zones, basePath: fileURLToPath(new URL('.', import.meta.url)) }],
    },
  },
  {
    files: ['src/{engine,view,i18n,store}/**'],
    rules: { 'no-restricted-imports': ['error', { patterns: ['discord.js', '@discordjs/*'] }] },
  },
  usesOnlyItsClock,
  pureGames(['src/games/**', 'src/features/*/game/**', 'src/i18n/typed/**'], ['createHash']),
  // These two make a game's random numbers: one draws its seed, and the other generates from it.
  pureGames(['src/games/play.ts'], ['randomBytes']),
  pureGames(['src/games/random.ts'], [], ['seedrandom']),
);
