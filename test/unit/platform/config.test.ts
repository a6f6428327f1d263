import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readConfig } from '../../../src/platform/config/config.ts';
import { readEnvFile } from '../../../src/platform/config/env-file.ts';
import { tempFolder } from '../../harness/process.ts';

const ID = '123456789012345678';
const TOKEN = [Buffer.from(ID).toString('base64url'), 'abc_12', 'DEF-123_x'.repeat(4)].join('.');
const PROXY = { DISCORD_API_URL: 'http://127.0.0.1:8080/api' };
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
  ['a comment in Windows-1252', Buffer.from(`# café\n${LINES}`, 'latin1')],
  ["the quotes that cmd's echo keeps", `"DISCORD_TOKEN=${TOKEN}" \r\n"METRICS_PORT=9000" \r\n`],
])('.env is read with %s', (_how, bytes) =>
  expect(configFrom(bytes)).toMatchObject({ token: TOKEN, metricsPort: 9000 }),
);

test.each([
  ['UTF-8', (text) => Buffer.from(text)],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
])('a path keeps its letters in %s', (_how, encode) =>
  expect(configFrom(encode('DATABASE_URL=données/игры.db\n')).databaseUrl).toBe('données/игры.db'),
);

const ZERO_BYTES = /\.env has zero bytes.*UTF-16 without a byte-order mark.*PowerShell's >>.* as UTF-8\.$/;

test.each([
  ['UTF-16 without a byte-order mark', Buffer.from(LINES, 'utf16le'), ZERO_BYTES],
  ['big-endian UTF-16 without a byte-order mark', Buffer.from(LINES, 'utf16le').swap16(), ZERO_BYTES],
  ["a line from PowerShell's >>", Buffer.concat([Buffer.from('A=1\n'), Buffer.from(LINES, 'utf16le')]), ZERO_BYTES],
  [
    'a one-byte line end after UTF-16',
    Buffer.concat([Buffer.from(`\ufeffDISCORD_TOKEN=${TOKEN}`, 'utf16le'), Buffer.of(10)]),
    /^DISCORD_TOKEN in .*\.env has bytes that are not valid text: save the file as UTF-8\.$/,
  ],
  ['a path in Windows-1252', Buffer.from('DATABASE_URL=données.db', 'latin1'), /^DATABASE_URL in .* as UTF-8\.$/],
])('.env with %s is refused with the cause, and without its values', (_how, bytes, cause) => {
  expect(() => configFrom(bytes)).toThrow(cause);
  expect(() => configFrom(bytes)).not.toThrow(TOKEN);
});

test('a .env that is a folder is refused with the cause', () => {
  const folder = tempFolder();
  mkdirSync(join(folder, '.env'));
  expect(() => readEnvFile(folder)).toThrow(/\.env cannot be read \(EISDIR/);
});

test.each([
  'Bot T',
  '"T"',
  "  'T'  ",
  '" Bot T "',
  'Bot "T"',
  '“T”',
  '\u00a0T\u200b',
  '<T>',
  '{T}',
  '[T]',
  '(T)',
  '${T}',
  '{{ T }}',
  '${{ T }}',
  '||T||',
  '"<T>"',
  'Bot <T>',
  '<Bot T>',
  '"T";',
  'DISCORD_TOKEN=T',
  'export DISCORD_TOKEN="<T>"',
  'Token: T',
])('the token is found in %j, also behind a proxy', (form) => {
  const line = `DISCORD_TOKEN = ${form.replace(/\bT\b/, TOKEN)}`;
  expect([configFrom(line).token, configFrom(line, PROXY).token]).toEqual([TOKEN, TOKEN]);
});

const NO_TOKENS = [
  ['<token>', 'a placeholder'],
  ['{token}', 'a placeholder'],
  ['<>', 'a placeholder'],
  ['your-token', 'a placeholder'],
  ['YOUR_DISCORD_BOT_TOKEN_GOES_HERE', 'a placeholder'],
  ['xxx.yyy.zzz', 'a placeholder'],
  ['...', 'a placeholder'],
  ['${DISCORD_TOKEN}', 'the name of a variable'],
  ['${{secrets.BOT}}', 'the name of a variable'],
  ['%BOT%', 'the name of a variable'],
  [ID, 'an id, such as the Application ID'],
  ['0a1b'.repeat(16), "the application's Public Key"],
  ['aB3_'.repeat(8), "the application's Client Secret"],
  [`https://discord.com/oauth2/authorize?client_id=${ID}`, 'a link'],
  [TOKEN + TOKEN, 'the token twice over'],
  [TOKEN.split('.')[0], 'too little to be a whole token'],
];

test.each(NO_TOKENS)('DISCORD_TOKEN=%s is said to hold %s, and is not repeated', (DISCORD_TOKEN, what) => {
  expect(() => readConfig({ DISCORD_TOKEN })).toThrow(`DISCORD_TOKEN holds ${what}`);
  expect(() => readConfig({ DISCORD_TOKEN })).not.toThrow(DISCORD_TOKEN);
});

test("a proxy's own key is sent as it was written, whatever it looks like", () => {
  const keys = [...NO_TOKENS.map(([key]) => key), `tenant:${TOKEN}`, '[key];'];
  expect(keys.map((DISCORD_TOKEN) => readConfig({ ...PROXY, DISCORD_TOKEN }).token)).toEqual(keys);
});

test('a token of an unknown shape is left for Discord to judge', () =>
  expect(readConfig({ DISCORD_TOKEN: '<abc.DEF-123_x>' }).token).toBe('abc.DEF-123_x'));

test.each([
  [{ DISCORD_GUILD_ID: `<${ID}>` }, { guildId: ID }],
  [{ DISCORD_GUILD_ID: `\${${ID}}` }, { guildId: ID }],
  [{ DISCORD_GUILD_ID: `DISCORD_GUILD_ID={${ID}}` }, { guildId: ID }],
  [{ DISCORD_API_URL: '<http://[::1]:8080/api>' }, { apiUrl: 'http://[::1]:8080/api' }],
  [
    { METRICS_PORT: '{9000}', METRICS_HOST: '[::1]' },
    { metricsPort: 9000, metricsHost: '::1' },
  ],
  [{ SHARD_COUNT: '(2)', SHARD_IDS: '[0, 1]' }, { shardIds: [0, 1] }],
  [{ DATABASE_URL: '<postgres://u:{p}@h/db>' }, { databaseUrl: 'postgres://u:{p}@h/db' }],
  [{ DATABASE_URL: 'DATABASE_URL="postgres://h/db"' }, { databaseUrl: 'postgres://h/db' }],
  [{ DATABASE_URL: '(old)' }, { databaseUrl: '(old)' }],
])('%j is read as %j', (env, config) => expect(readConfig(env)).toMatchObject(config));

test('the environment wins over .env, unless its value is empty', () => {
  expect(configFrom(LINES, { DISCORD_TOKEN: '', METRICS_PORT: '1' })).toMatchObject({ token: TOKEN, metricsPort: 1 });
});

test('.env.example as it stands is the same as no file', () => {
  expect(configFrom(readFileSync(new URL('../../../.env.example', import.meta.url)))).toEqual(readConfig({}));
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
  [{ DISCORD_GUILD_ID: '<server id>' }, 'Copy Server ID'],
  [{ METRICS_PORT: '$PORT' }, 'METRICS_PORT holds the name of a variable'],
  [{ METRICS_PORT: '70000' }, 'METRICS_PORT must be a port'],
  [{ PLAYGROUND_PORT: '8,080' }, 'PLAYGROUND_PORT must be a port'],
  [{ LOG_LEVEL: 'loud' }, 'LOG_LEVEL must be one of'],
  [{ SHARD_COUNT: '0' }, 'SHARD_COUNT must be'],
  [{ SHARD_IDS: '0' }, 'SHARD_IDS needs SHARD_COUNT'],
  [{ SHARD_COUNT: '2', SHARD_IDS: '2' }, 'between 0 and 1'],
  [{ SHARD_COUNT: '4', SHARD_IDS: '3-1' }, 'SHARD_IDS must be a list'],
])('%j is refused', (env, sentence) => expect(() => readConfig(env)).toThrow(sentence));
