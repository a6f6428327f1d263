// Plays one game after another, each in a place of its own, as people would who can only go by the screen.
import { setTimeout as sleep } from 'node:timers/promises';
import { dayOf } from '../../../src/platform/calendar.ts';
import { dailyId } from '../../../src/features/daily/storage.ts';

const NUDGE_AFTER_MS = 3000;
const REFUSED_BY_DISCORD = /may not write|archived thread/;

export const pick = (random, choices) => choices[Math.floor(random() * choices.length)];

/** As typed where the bot may or may not read plain messages. */
export const typed = ({ hasMessageContent, server }, text) =>
  hasMessageContent ? text : `<@${server.discord.botId}> ${text}`;

export const hasOption = ({ server }, { listing }, name) =>
  server.discord
    .commands()
    .find((command) => command.name === listing.command)
    .options?.some((option) => option.name === name) ?? false;

function startGame(world, { rules, player, isPrivate, isUserInstall }, random) {
  const { discord, guild } = world.server;
  const { kind, audience, secretAnswers, listing } = rules;
  const owner = discord.addUser('owner');
  const opponent = audience === 'pair' ? discord.addUser('opponent') : undefined;
  const parent = discord.addChannel(isUserInstall ? world.strangers : guild);
  const amongFriends = () =>
    audience === 'crowd' ? parent : discord.addGroupDm([owner, opponent ?? discord.addUser('friend')]);
  const places = isUserInstall
    ? [() => parent, amongFriends]
    : [
        () => parent,
        () => parent,
        () => discord.addThread(parent),
        () => (audience === 'solo' ? discord.dm(owner) : parent),
      ];
  const channel = pick(random, places)();
  if (isUserInstall) discord.install(owner);
  if (kind === 'event') discord.giveRole(owner, world.hosts);
  const isDaily = kind === 'daily';
  const start = discord.command(owner, channel, [listing.command, player.subcommand ?? []].flat().join(' '), {
    ...player.options,
    opponent,
    mode: listing.mode,
    seed: hasOption(world, rules, 'seed') ? `seed ${random()}` : undefined,
    private: isPrivate || undefined,
  });
  const game = {
    ...{
      kind,
      audience,
      secretAnswers,
      listing,
      player,
      owner,
      opponent,
      channel,
      start,
      isDaily,
      isUserInstall,
    },
    id: isDaily ? dailyId(dayOf(Date.now()), owner.id) : start.id,
    isPrivate: isPrivate || isDaily,
    seen: [],
    moves: [],
    now: discord.now,
  };
  world.games.set(channel.id, game);
  return game;
}

function firstAnswerTo({ outcome, answeredAt }) {
  const revisions = outcome?.kind === 'deferred update' ? [] : (outcome?.message?.revisions ?? []);
  return outcome?.kind === 'update'
    ? revisions.findLast(({ at }) => at <= answeredAt)
    : revisions.find(({ content }) => content);
}

async function send(world, game, move, random) {
  const { discord } = world.server;
  const { channel } = game;
  const user = move.user ?? (game.audience === 'solo' ? game.owner : discord.addUser(`player${game.moves.length}.`));
  const label = move.button ?? move.modal ?? 'Answer';
  const onlyByButton = move.onlyByButton || game.audience === 'pair' || (game.isUserInstall && user !== game.owner);
  const card = game.seen.findLast(({ buttons }) => buttons.some((button) => button.label === label));
  const inputs = [
    ...(card ? ['button'] : []),
    ...(onlyByButton ? [] : ['command']),
    ...(onlyByButton || game.isPrivate || game.isUserInstall || game.secretAnswers ? [] : ['typing']),
  ];
  const input = pick(random, inputs);
  if (!input) return;

  if (input === 'typing') {
    const { id } = discord.type(user, channel, typed(world, move.text));
    game.moves.push({ ...move, id, user, isTyped: true, reply: () => '' });
    return;
  }
  let interaction =
    input === 'button'
      ? discord.click(user, { ...card.message, buttons: card.buttons }, label)
      : discord.command(user, channel, 'answer', { value: move.text });
  if (input === 'button' && !move.button) {
    if (!(await interaction.answered).modal) return;
    interaction = discord.submitModal(interaction, move.text);
  }
  const reply = () => firstAnswerTo(interaction)?.content ?? '';
  const hasButtons = () => firstAnswerTo(interaction)?.buttons.length > 0;
  game.moves.push({ ...move, id: interaction.id, user, reply, hasButtons });
  await interaction.answered;
}

async function takeTurn(world, game, random) {
  const { discord } = world.server;
  const move = game.player.move(game, random, world.ledger);
  const isSilent = discord.now() - (game.seen.at(-1)?.at ?? 0) > NUDGE_AFTER_MS;
  // A daily's old button says how to bring back the newest card.
  const isSentBack = game.isDaily && game.seen.at(-1)?.content.includes(`or /${game.listing.command}.`);
  if (game.audience === 'solo' && !game.isDaily && random() < 0.01) {
    game.wasStopped = true;
    discord.command(game.owner, game.channel, 'stop');
  } else if (game.audience === 'pair') {
    if (move) await send(world, game, move, random);
    else if (game.seen.length === 0 && isSilent)
      discord.command(game.owner, game.channel, 'duel', { opponent: game.opponent });
  } else if ((game.isPrivate || game.isUserInstall) && (isSilent || isSentBack) && random() < 0.5) {
    if (game.isDaily) discord.command(game.owner, game.channel, game.listing.command);
    else discord.command(game.owner, game.channel, 'answer', { value: 'hello?' });
  } else if (move) await send(world, game, move, random);
}

export async function playOut(world, game, random) {
  while (world.ledger.isOpen(game) && !world.isOutOfTime()) {
    await takeTurn(world, game, random).catch((error) => {
      if (!REFUSED_BY_DISCORD.test(error.message)) throw error;
    });
    await sleep(200 + random() * 700);
  }
}

export async function keepPlaying(world, table, random) {
  for (let played = 0; (world.isStormy || played === 0) && !world.isOutOfTime();) {
    const game = startGame(world, table, random);
    // The command is lost if the bot is down.
    for (let waits = 0; waits < 15 && !world.ledger.hasStarted(game); waits++) await sleep(200);
    played += Number(world.ledger.hasStarted(game));
    await playOut(world, game, random);
  }
}
