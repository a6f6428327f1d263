import { expect, test } from 'vitest';
import { readArguments } from '../../../src/cli/arguments.ts';
import { HostError } from '../../../src/platform/host-error.ts';

const CHANNEL = '123456789012345678';
const read = (line) => readArguments(line.split(' '));

test.each([
  ['', { command: 'start' }],
  ['playground', { command: 'playground' }],
  ['play guess --seed -5 --language de', { command: 'play', game: 'guess', seed: '-5', language: 'de' }],
  ['copy-data backup.db', { command: 'copy-data', target: 'backup.db' }],
  ['restore backup.db', { command: 'restore', file: 'backup.db' }],
  [`doctor --channel ${CHANNEL}`, { command: 'doctor', channelId: CHANNEL }],
  ['help', { command: 'help' }],
  ['restore -h', { command: 'help' }],
  ['--version', { command: 'version' }],
])('hunch %s is understood', (line, invocation) => expect(read(line)).toEqual(invocation));

test.each([
  ['dance', 'There is no command "dance"'],
  ['play guess --sed 1', "Unknown option '--sed'"],
  ['play guess 99', 'npm run play -- guess --seed 99'],
  ['restore backup.db --seed 1', 'That is more than the command takes'],
  [`doctor ${CHANNEL}`, 'npm start -- doctor --channel ID'],
  ['doctor --channel general', 'Copy Channel ID'],
  ['copy-data', /^Name a target/],
  ['restore', /^Name the backup/],
])('hunch %s is explained', (line, cause) => {
  expect(() => read(line)).toThrow(HostError);
  expect(() => read(line)).toThrow(cause);
});
