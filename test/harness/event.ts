import { expect } from 'vitest';
import { resultsOf } from './database.ts';

/** Starts an event whose number is 77, in a new channel. Returns its table, with the host and a second player. */
export async function openEvent(server, options = {}, { guild = server.guild, isVoice = false } = {}) {
  const table = server.table(server.discord.addChannel(guild, { isVoice }));
  const host = table.join();
  server.discord.grant(host.user, guild, ['ManageEvents']);
  await host.command('event start', { number: 77, ...options });
  await host.next('Guess the number!');
  return { ...table, host, opponent: table.join() };
}

export async function expectWinner(server, player, loser) {
  expect((await player.next('🏆')).content).toContain(`<@${player.user.id}> wins`);
  expect([resultsOf(server, player).length, resultsOf(server, loser).length]).toEqual([1, 0]);
}
