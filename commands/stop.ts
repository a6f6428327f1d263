import { PermissionFlagsBits, SlashCommandBuilder } from 'discord.js';
import type { Command } from '../src/discord/command.ts';
import { whoIsPlaying } from '../src/discord/launch.ts';
import type { Request } from '../src/discord/request.ts';
import type { StopReason } from '../src/games/game.ts';
import { NOTES } from '../src/sessions/notes.ts';
import type { Session } from '../src/sessions/session.ts';

const OVERDUE_MS = 10 * 60_000;

function rightToStop(request: Request, session: Session): StopReason | undefined {
  if (session.owner === request.player) return 'player';
  if (request.playerHas(PermissionFlagsBits.ManageMessages)) return 'moderator';
  return Date.now() - session.heldSince >= OVERDUE_MS ? 'overdue' : undefined;
}

export default {
  definition: new SlashCommandBuilder().setName('stop').setDescription('End the game in this channel'),

  run(request, _options, { sessions }) {
    const shared = sessions.at(request.channelId);
    const isOwn = shared?.owner === request.player && shared.game.audience !== 'event';
    const session = isOwn ? shared : (sessions.at(request.channelId, request.player) ?? shared);
    if (!session) return request.tell(NOTES.noGame);
    if (session.game.audience === 'event')
      return request.tell('/stop does not end an event. Its hosts can, with /event end.');

    const why = rightToStop(request, session);
    if (why) return sessions.order(session, { kind: 'stop', why }, request.reply);
    const anyoneMay = { countdown: session.heldSince + OVERDUE_MS };
    request.tell(whoIsPlaying(session), [
      'Only they or someone with Manage Messages can stop it now. Anyone can ',
      anyoneMay,
      '.',
    ]);
  },
} satisfies Command;
