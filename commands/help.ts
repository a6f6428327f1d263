import { PermissionFlagsBits } from 'discord.js';
import type { App, Command } from '../src/discord/interactions/command.ts';
import { slashCommand } from '../src/discord/interactions/definition.ts';
import { invitation } from '../src/discord/interactions/permissions.ts';
import { isWithBotAlone, sendPermission, type Request } from '../src/discord/interactions/request.ts';
import { menuCard, modesCard, type Surroundings } from '../src/features/help/menu.ts';
import { whyUnseen } from '../src/features/play/launch.ts';
import { t } from '../src/view/text.ts';

function around(request: Request, { hasMessageContent }: App): Surroundings {
  const { isUserInstall, place } = request;
  const mayPost = isUserInstall || request.botHas(PermissionFlagsBits.ViewChannel | sendPermission(place));
  return {
    isDirect: isWithBotAlone(request),
    hasMessageContent,
    mayPlayHere: mayPost && whyUnseen(request) === undefined,
    isUserInstall,
    invitation: invitation(request),
  };
}

export default {
  definition: slashCommand('help', t('command.help')),
  where: 'anywhere',
  who: 'everyone',

  run: (request, _options, app) => void request.reply.show(menuCard(around(request, app)), 'ephemeral'),

  actions: {
    // A menu in the open stays as it is for the others.
    async menu(request, [page], app) {
      const { reply } = request;
      const card = (page === 'modes' ? modesCard : menuCard)(around(request, app));
      await (reply.source?.visibility === 'ephemeral' ? reply.updateSource(card) : reply.show(card, 'ephemeral'));
    },
  },
} satisfies Command;
