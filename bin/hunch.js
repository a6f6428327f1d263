#!/usr/bin/env node
import { keepHeapSmall } from '../src/heap.js';
import { load } from '../src/load.js';

keepHeapSmall();
await load('main');
