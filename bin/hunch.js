#!/usr/bin/env node
// The `hunch` command. It checks that the build in dist/ can be run, and then runs it.
import { exit, stderr, versions } from 'node:process';
import { buildProblem, ROOT } from '../scripts/stamp.js';

function fail(message) {
  stderr.write(`${message}\n`);
  exit(1);
}

if (parseInt(versions.node) < 20) fail(`Node ${versions.node} is too old for Hunch: install Node 24, and run npm ci.`);

const problem = buildProblem();
if (problem) fail(`${problem}: run npm run build in ${ROOT}`);

try {
  await import('../dist/main.js');
} catch (error) {
  if (!/MODULE_NOT_FOUND/.test(error.code)) throw error;
  fail(`Hunch cannot load its packages (${error.message.split('\n')[0]}): run npm ci on this machine.`);
}
