import { createRequire } from 'node:module';
import type * as Ws from '@discordjs/ws';

/** The copy that discord.js has loaded. An import would load a second one. */
export const ws = createRequire(import.meta.url)('@discordjs/ws') as typeof Ws;
