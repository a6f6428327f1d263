// The architecture's lines are held by ESLint, so a rule that quietly stops matching has to fail a test.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { ESLint } from 'eslint';
import tseslint from 'typescript-eslint';
import { expect, test } from 'vitest';

const cwd = fileURLToPath(new URL('../..', import.meta.url));
const eslint = new ESLint({ cwd, overrideConfig: tseslint.configs.disableTypeChecked });

test.each([
  ['src/engine/match/queue.ts', "import { runTask } from './task.ts';", 'import-x/no-cycle'],
  ['src/sandbox/state.ts', "import type { Sandbox } from './index.ts';", 'import-x/no-cycle'],
  ['src/engine/match/queue.ts', "import '../../discord/clock.ts';", 'import-x/no-restricted-paths'],
  ['src/engine/match/queue.ts', "import '../../features/games.ts';", 'import-x/no-restricted-paths'],
  ['src/engine/match/queue.ts', "import 'discord.js';", 'no-restricted-imports'],
  ['src/platform/retry.ts', "import '../../commands/help.ts';", 'import-x/no-restricted-paths'],
  ['commands/help.ts', "import '../src/sandbox/clock.ts';", 'import-x/no-restricted-paths'],
  ['src/sandbox/clock.ts', "import '../view/card.ts';", 'import-x/no-restricted-paths'],
  ['src/games/range.ts', "import '../platform/monitor.ts';", 'import-x/no-restricted-paths'],
  ['src/games/range.ts', "import { randomInt } from 'node:crypto';", 'no-restricted-imports'],
  ['src/games/range.ts', "import { randomInt } from 'crypto';", 'no-restricted-imports'],
  ['src/games/range.ts', "import 'node:timers/promises';", 'no-restricted-imports'],
  ['src/games/range.ts', "await import('node:fs');", 'no-restricted-syntax'],
  ['src/games/range.ts', 'crypto.randomUUID();', 'no-restricted-globals'],
  ['src/engine/match/queue.ts', "import '../../games/guess/solo.ts';", 'import-x/no-restricted-paths'],
  ['src/engine/match/queue.ts', 'performance.now();', 'no-restricted-globals'],
  ['src/discord/guilds.ts', "import '../features/games.ts';", 'import-x/no-restricted-paths'],
  ['src/features/duel/game/state.ts', "import '../../../engine/policy.ts';", 'import-x/no-restricted-paths'],
  ['src/games/range.ts', 'Date.now();', 'no-restricted-globals'],
  ['src/games/range.ts', "import 'seedrandom';", 'no-restricted-imports'],
  ['src/games/range.ts', 'new Intl.DateTimeFormat().format();', 'no-restricted-properties'],
  ['src/games/range.ts', 'Math.random();', 'no-restricted-properties'],
])('%s may not have: %s', async (filePath, line, rule) => {
  const source = readFileSync(new URL(`../../${filePath}`, import.meta.url), 'utf8');
  const [{ messages }] = await eslint.lintText(`${line}\n${source}`, { filePath });
  expect(messages.filter((message) => message.line === 1).map(({ ruleId }) => ruleId)).toContain(rule);
});
