import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

const SANDBOX = { group: ['**/sandbox/**'], message: 'The bot reaches the sandbox only by URL.' };

/** Imports point one way: `files` may not import from the `layers` above them, nor the `packages`. */
const keepOut = (files, layers, packages = []) => ({
  files,
  rules: {
    'no-restricted-imports': [
      'error',
      {
        paths: packages,
        patterns: [SANDBOX, { regex: `^(\\.\\./)+(${layers.join('|')})/`, message: 'See docs/architecture.md.' }],
      },
    ],
  },
});

export default defineConfig(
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

  keepOut(['commands/**'], ['src/terminal']),
  keepOut(['src/discord/**'], ['commands', 'terminal']),
  keepOut(['src/terminal/**'], ['commands', 'discord', 'store'], ['discord.js']),
  keepOut(['src/{sessions,reports}/**'], ['commands', 'discord', 'terminal'], ['discord.js']),
  keepOut(['src/store/**'], ['commands', 'discord', 'terminal', 'sessions', 'reports', 'games'], ['discord.js']),
  keepOut(['src/games/**'], ['commands', 'discord', 'terminal', 'sessions', 'reports', 'store'], ['discord.js']),
  {
    files: ['src/games/**'],
    rules: {
      'no-restricted-globals': ['error', 'Date', 'setTimeout', 'setInterval', 'setImmediate', 'performance', 'process'],
      'no-restricted-properties': ['error', { object: 'Math', property: 'random' }],
    },
  },
  ...['*', '*/*', '*/*/*'].map((pattern, depth) => ({
    files: [`src/sandbox/${pattern}.ts`],
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: [{ regex: `^(\\.\\./){${depth + 1}}`, message: 'The sandbox imports nothing of the bot.' }] },
      ],
    },
  })),
);
