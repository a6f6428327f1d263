#!/usr/bin/env node
import { exit, stderr, versions } from 'node:process';
import { keepHeapSmall } from '../src/cli/heap.js';
import { load } from '../src/load.js';

function giveUp(why) {
  stderr.write(`${why}\n`);
  exit(1);
}

if (parseInt(versions.node) < 20)
  giveUp(`Node ${versions.node} is too old for Hunch: install Node 24, and run npm ci.`);
keepHeapSmall();
try {
  await load('main');
} catch (error) {
  // A mistake in the source comes with its place.
  if (error.errors) giveUp(error.message);
  if (!/MODULE_NOT_FOUND/.test(error.code) && !/esbuild/.test(error.message)) throw error;
  giveUp(`Hunch cannot load its packages (${error.message.trim().split('\n')[0]}): run npm ci on this machine.`);
}
