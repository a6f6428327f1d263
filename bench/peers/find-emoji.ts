import { createRequire } from 'node:module';
import { connect } from './connect.ts';

const require = createRequire(import.meta.url);
// The package has no types.
const { FindEmoji } = require('discord-gamecord') as {
  FindEmoji: new (options: object) => { startGame(): Promise<void> };
};

await connect('memory', (message) => new FindEmoji({ message, isSlashGame: true, hideEmojiTime: 3000 }).startGame());
