import { SlashCommandBuilder } from 'discord.js';
import type { App, Command } from '../src/discord/command.ts';
import { textOption } from '../src/discord/game-command.ts';
import { moveBy, type Request } from '../src/discord/request.ts';
import type { Ticket } from '../src/sessions/buttons.ts';
import { NOTES } from '../src/sessions/notes.ts';
import type { Session } from '../src/sessions/session.ts';

const ticketOf = ([sessionId = '', question]: string[]): Ticket => ({ sessionId, question: Number(question) });

/** The game to answer. If there is none that this player may make the bot speak in, they are told. */
function gameFor(request: Request, app: App, ticket?: Ticket): Session | undefined {
  const session = app.sessions.find(request.channelId, request.player, ticket);
  if (session && (session.isPrivate || request.mayWrite)) return session;
  request.tell(session ? NOTES.mayNotWrite : ticket ? NOTES.over : NOTES.noGame);
  return undefined;
}

function answer(request: Request, app: App, text: string, ticket?: Ticket): void {
  const session = gameFor(request, app, ticket);
  if (session) app.sessions.move(session, moveBy(request, text), { reply: request.reply, ticket });
}

export default {
  definition: new SlashCommandBuilder()
    .setName('answer')
    .setDescription('Answer the game in this channel')
    .addStringOption(textOption('value', 'A number, or yes or no', 200).setRequired(true)),

  run: (request, options, app) => answer(request, app, options.text('value') ?? ''),

  actions: {
    say: (request, args, app) => answer(request, app, args[2] ?? '', ticketOf(args)),
    submit: (request, args, app, typed) => answer(request, app, typed, ticketOf(args)),
    ask(request, args, app) {
      const ticket = ticketOf(args);
      const session = gameFor(request, app, ticket);
      const question = session && app.sessions.question(session, request.player, ticket, request.reply);
      if (question) request.reply.askInModal(['submit', ...args], session.game.name, question.label);
    },
  },
} satisfies Command;
