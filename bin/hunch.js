#!/usr/bin/env node
// Hunch runs from its TypeScript source, so a clone, a tarball and an install from git all work with no build step.
import { register } from 'tsx/esm/api';

register({ tsconfig: false });
await import('../src/main.ts');
