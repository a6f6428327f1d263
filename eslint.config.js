import { fileURLToPath, URL } from 'node:url';
import js from '@eslint/js';
import { importX } from 'eslint-plugin-import-x';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

/** The small files at the top of `src/` that any part of the bot may use. */
const BASICS = [
  'card.ts',
  'languages',
  'host-error.ts',
  'monitor.ts',
  'retry.ts',
  'service-error.ts',
  'token.ts',
  'wording.ts',
];

/** What each folder may import beside its own files. Imports point down the list in docs/architecture.md. */
const LAYERS = {
  'src/doctor': [...BASICS, 'advice.ts', 'config.ts', 'env-file.ts', 'installation.ts', 'discord', 'store'],
  commands: [...BASICS, 'discord', 'privacy', 'reports', 'sessions', 'games', 'store'],
  'src/discord': [...BASICS, 'reports', 'sessions', 'games', 'store'],
  'src/terminal': [...BASICS, 'games'],
  'src/privacy': [...BASICS, 'sessions', 'games', 'store'],
  'src/reports': [...BASICS, 'sessions', 'games', 'store'],
  'src/sessions': [...BASICS, 'games', 'store'],
  'src/games': ['card.ts', 'languages'],
  'src/store': BASICS,
  'src/languages': [],
  'src/sandbox': [],
};

const zones = Object.entries(LAYERS).flatMap(([target, allowed]) => [
  { target, from: 'src', except: [...allowed, ...(target.startsWith('src/') ? [target.slice('src/'.length)] : [])] },
  ...(['commands', 'src/doctor'].includes(target) ? [] : [{ target, from: 'commands' }]),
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
    files: ['src/{terminal,privacy,reports,sessions,store}/**'],
    rules: { 'no-restricted-imports': ['error', { patterns: ['discord.js', '@discordjs/*'] }] },
  },
  pureGames(['src/games/**'], ['createHash']),
  // These two make a game's luck: one draws its seed, and the other rolls from it.
  pureGames(['src/games/play.ts'], ['randomBytes']),
  pureGames(['src/games/random.ts'], [], ['seedrandom']),
);
