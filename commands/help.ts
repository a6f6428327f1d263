import { PermissionFlagsBits } from 'discord.js';
import { say } from '../src/view/card.ts';
import type { App, Command } from '../src/discord/interactions/command.ts';
import { slashCommand } from '../src/discord/interactions/definition.ts';
import { whyUnseen } from '../src/features/play/launch.ts';
import { menuCard, modesCard, type Surroundings } from '../src/features/help/menu.ts';
import { invitation } from '../src/discord/interactions/permissions.ts';
import { isWithBotAlone, sendPermission, type Request } from '../src/discord/interactions/request.ts';

function around(request: Request, { hearsTyping }: App): Surroundings {
  const { isGuest, place } = request;
  const mayPost = isGuest || request.botHas(PermissionFlagsBits.ViewChannel | sendPermission(place));
  return {
    isDirect: isWithBotAlone(request),
    hearsTyping,
    mayPlayHere: mayPost && whyUnseen(request) === undefined,
    isGuest,
    invitation: invitation(request),
  };
}

export default {
  definition: slashCommand('help', say('command.help')),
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
