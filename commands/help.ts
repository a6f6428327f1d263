import { PermissionFlagsBits, SlashCommandBuilder } from 'discord.js';
import type { App, Command } from '../src/discord/command.ts';
import { menuCard, modesCard, type Surroundings } from '../src/discord/menu.ts';
import { sendPermission, type Request } from '../src/discord/request.ts';

const around = (request: Request, { hearsTyping }: App): Surroundings => ({
  isDirect: request.place === 'dm',
  hearsTyping,
  mayPlayHere: request.mayWrite && request.botHas(PermissionFlagsBits.ViewChannel | sendPermission(request.place)),
});

export default {
  definition: new SlashCommandBuilder().setName('help').setDescription('Pick a game, and see how to play'),
  where: 'anywhere',
  who: 'everyone',

  run: (request, _options, app) => void request.reply.show(menuCard(around(request, app)), 'player'),

  actions: {
    // A menu in the open stays as it is for the others.
    async menu(request, [page], app) {
      const { reply } = request;
      const card = (page === 'modes' ? modesCard : menuCard)(around(request, app));
      await (reply.source?.seenBy === 'player' ? reply.replace(card) : reply.show(card, 'player'));
    },
  },
} satisfies Command;
