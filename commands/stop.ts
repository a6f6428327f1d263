import { PermissionFlagsBits, SlashCommandBuilder } from 'discord.js';
import type { Command } from '../src/discord/command.ts';
import { whoIsPlaying } from '../src/discord/launch.ts';
import type { Request } from '../src/discord/request.ts';
import type { StopReason } from '../src/games/game.ts';
import { policyOf } from '../src/sessions/policy.ts';
import type { Session } from '../src/sessions/session.ts';

const OVERDUE_MS = 10 * 60_000;

function rightToStop(request: Request, session: Session, now: number): StopReason | undefined {
  if (session.owner === request.player) return 'player';
  if (request.playerHas(PermissionFlagsBits.ManageMessages)) return 'moderator';
  return now - session.heldSince >= OVERDUE_MS ? 'overdue' : undefined;
}

export default {
  definition: new SlashCommandBuilder().setName('stop').setDescription('End the game in this channel'),
  where: 'anywhere',
  who: 'everyone',

  async run(request, _options, { sessions, now }) {
    const shared = sessions.at(request.channelId);
    const isOwn = shared?.owner === request.player && !policyOf(shared.game).outranks;
    const session = isOwn ? shared : (sessions.at(request.channelId, request.player) ?? shared);
    if (!session) return request.conclude('noGame');
    if (policyOf(session.game).outranks)
      return request.tell('/stop does not end an event. Its hosts can, with /event end.');

    const why = rightToStop(request, session, now());
    if (why) return request.conclude(await sessions.command(session, { kind: 'stop', why }, request.reply));
    const anyoneMay = { countdown: session.heldSince + OVERDUE_MS };
    request.tell(whoIsPlaying(session), [
      'Only they or someone with Manage Messages can stop it now. Anyone can ',
      anyoneMay,
      '.',
    ]);
  },
} satisfies Command;
