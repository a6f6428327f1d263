import { fileURLToPath, URL } from 'node:url';
import js from '@eslint/js';
import { importX } from 'eslint-plugin-import-x';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

/** What each folder may import beside its own files. Imports point down the list in docs/architecture.md. */
const LAYERS = {
  commands: ['features', 'discord', 'engine', 'games', 'view', 'i18n', 'store', 'platform'],
  'src/features': ['discord', 'engine', 'games', 'view', 'i18n', 'store', 'platform'],
  'src/discord': ['features', 'engine', 'games', 'view', 'i18n', 'store', 'platform'],
  'src/engine': ['features', 'games', 'view', 'i18n', 'store', 'platform'],
  'src/games': ['view', 'i18n'],
  'src/view': ['i18n', 'platform'],
  'src/i18n': [],
  'src/store': ['platform'],
  'src/platform': [],
  'src/playground': ['sandbox'],
  'src/sandbox': [],
};

const zones = Object.entries(LAYERS).flatMap(([target, allowed]) => [
  { target, from: 'src', except: [...allowed, ...(target.startsWith('src/') ? [target.slice('src/'.length)] : [])] },
  ...(target === 'commands' ? [] : [{ target, from: 'commands' }]),
]);

/** A game gets its time and its luck from its `World`, so that it plays the same after a restart. */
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
  { ignores: ['.compiled'] },
  js.configs.recommended,
  {
    files: ['{src,commands,bench}/**/*.ts'],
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
  pureGames(['src/games/**', 'src/features/*/game/**', 'src/i18n/typed/**'], ['createHash']),
  // These two make a game's luck: one draws its seed, and the other rolls from it.
  pureGames(['src/games/play.ts'], ['randomBytes']),
  pureGames(['src/games/random.ts'], [], ['seedrandom']),
);
