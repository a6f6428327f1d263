import { SlashCommandBuilder } from 'discord.js';
import type { Line } from '../src/card.ts';
import type { Command } from '../src/discord/command.ts';
import { GAMES, modesOf } from '../src/games/index.ts';

/** A line for each command that starts a game, with its modes below it. */
const GAME_LINES = GAMES.flatMap(({ listing }): Line[] => {
  if (listing.mode !== undefined) return [];
  const modes = [...modesOf(listing.command)].map(
    ([mode, game]) => `${mode} (${game.listing.inShort ?? game.listing.about})`,
  );
  return [
    [`${listing.emoji} `, { bold: `/${listing.command}` }, ` ${listing.about}`],
    ...(modes.length > 0 ? [{ small: `mode: ${modes.join(' · ')}` }] : []),
  ];
});

const MORE: Line[] = [
  'One game runs in a channel, and /stop ends it. With private:True only you see yours.',
  {
    small:
      '/stats and /leaderboard show how you play. /privacy exports or deletes what I store: ids and results, never chat.',
  },
];

export default {
  definition: new SlashCommandBuilder().setName('help').setDescription('How to play'),
  where: 'anywhere',
  who: 'everyone',

  run(request, _options, { hearsTyping }) {
    const hears = hearsTyping || request.place === 'dm';
    const how = hears
      ? 'To answer, just type, press a button or use /answer.'
      : 'To answer, press a button, use /answer or mention me.';
    request.tell(...GAME_LINES, '', how, ...MORE);
  },
} satisfies Command;
