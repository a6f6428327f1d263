import { SlashCommandBuilder } from 'discord.js';
import type { Line } from '../src/card.ts';
import type { Command } from '../src/discord/command.ts';

const entry = (emoji: string, command: string, about: string): Line => [`${emoji} `, { bold: command }, ` ${about}`];

const GAMES: Line[] = [
  entry('🎯', '/guess', 'Find my number from 1 to 200.'),
  { small: 'mode: party (anyone may guess) · liar (I may lie once)' },
  entry('🧠', '/memory', 'See three numbers for three seconds, then answer a question.'),
  { small: 'mode: party (everyone plays) · relaxed (no timer) · ladder (ever longer)' },
  entry('🔮', '/mindreader', 'Think of a number, and I find it with yes/no questions.'),
  { small: 'mode: liar (you may lie once)' },
  entry('📅', '/daily', 'One private game a day against a liar. Keep your streak!'),
  entry('🎪', '/event', 'Host a guess-the-number for a prize.'),
];

const MORE: Line[] = [
  'One game runs in a channel, and /stop ends it. With private:True only you see yours.',
  {
    small:
      '/stats and /leaderboard show how you play. /privacy exports or deletes what I store: ids and results, never chat.',
  },
];

export default {
  definition: new SlashCommandBuilder().setName('help').setDescription('How to play'),

  run(request, _options, { hearsTyping }) {
    const hears = hearsTyping || request.place === 'dm';
    const how = hears
      ? 'To answer, just type, press a button or use /answer.'
      : 'To answer, press a button, use /answer or mention me.';
    request.tell(...GAMES, '', how, ...MORE);
  },
} satisfies Command;
