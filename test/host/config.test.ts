import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readConfig } from '../../src/config.ts';
import { readEnvFile } from '../../src/env-file.ts';
import { tempFolder } from '../harness/process.ts';

const TOKEN = 'abc.DEF-123_x';
const LINES = `DISCORD_TOKEN=${TOKEN}\r\nMETRICS_PORT=9000\r\n`;

function configFrom(bytes, env = {}) {
  const folder = tempFolder();
  writeFileSync(join(folder, '.env'), bytes);
  return readConfig(env, readEnvFile(folder));
}

test.each([
  ['Windows line ends', LINES],
  ['UTF-8 with a byte-order mark', `\ufeff${LINES}`],
  ["PowerShell's UTF-16", Buffer.from(`\ufeff${LINES}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\ufeff${LINES}`, 'utf16le').swap16()],
  ['UTF-16 with no mark', Buffer.from(LINES, 'utf16le')],
  [
    "UTF-8 with a line from PowerShell's >>",
    Buffer.concat([Buffer.from('METRICS_PORT=9000\n'), Buffer.from(`DISCORD_TOKEN=${TOKEN}\r\n`, 'utf16le')]),
  ],
  ['a comment in Windows-1252', Buffer.from(`# café\n${LINES}`, 'latin1')],
  ["the quotes that cmd's echo keeps", `"DISCORD_TOKEN=${TOKEN}" \r\n"METRICS_PORT=9000" \r\n`],
])('.env is read with %s', (_how, bytes) =>
  expect(configFrom(bytes)).toMatchObject({ token: TOKEN, metricsPort: 9000 }),
);

test.each([
  `Bot ${TOKEN}`,
  `"${TOKEN}"`,
  `  '${TOKEN}'  `,
  `" Bot ${TOKEN} "`,
  `Bot "${TOKEN}"`,
  `“${TOKEN}”`,
  `\u00a0${TOKEN}\u200b`,
])('the token is found in %j', (pasted) => expect(configFrom(`DISCORD_TOKEN = ${pasted}`).token).toBe(TOKEN));

test('the environment wins over .env, unless its value is empty', () => {
  expect(configFrom(LINES, { DISCORD_TOKEN: '', METRICS_PORT: '1' })).toMatchObject({ token: TOKEN, metricsPort: 1 });
});

test('.env.example as it stands is the same as no file', () => {
  expect(configFrom(readFileSync(new URL('../../.env.example', import.meta.url)))).toEqual(readConfig({}));
});

test.each([
  ['0,1', [0, 1]],
  ['0-3', [0, 1, 2, 3]],
  ['5, 1 - 2,2', [1, 2, 5]],
])('SHARD_IDS=%s', (SHARD_IDS, ids) => expect(readConfig({ SHARD_COUNT: '6', SHARD_IDS }).shardIds).toEqual(ids));

test.each(['http://127.0.0.1:8080/api', 'http://127.0.0.1:8080/api/', 'http://127.0.0.1:8080/api/v10'])(
  'DISCORD_API_URL=%s',
  (url) => expect(readConfig({ DISCORD_API_URL: url }).apiUrl).toBe('http://127.0.0.1:8080/api'),
);

test.each([
  [{ DISCORD_TOKEN: 'two pieces' }, 'DISCORD_TOKEN must be'],
  [{ DISCORD_API_URL: 'localhost:8080' }, 'DISCORD_API_URL must be'],
  [{ DISCORD_GUILD_ID: 'My Server' }, 'Copy Server ID'],
  [{ METRICS_PORT: '70000' }, 'METRICS_PORT must be a port'],
  [{ PLAYGROUND_PORT: '8,080' }, 'PLAYGROUND_PORT must be a port'],
  [{ LOG_LEVEL: 'loud' }, 'LOG_LEVEL must be one of'],
  [{ SHARD_COUNT: '0' }, 'SHARD_COUNT must be'],
  [{ SHARD_IDS: '0' }, 'SHARD_IDS needs SHARD_COUNT'],
  [{ SHARD_COUNT: '2', SHARD_IDS: '2' }, 'between 0 and 1'],
  [{ SHARD_COUNT: '4', SHARD_IDS: '3-1' }, 'SHARD_IDS must be a list'],
])('%j is refused', (env, sentence) => expect(() => readConfig(env)).toThrow(sentence));
