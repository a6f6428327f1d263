import { PermissionFlagsBits, SlashCommandChannelOption, SlashCommandStringOption } from 'discord.js';
import { described, integerOption, roleOption, slashCommand } from '../src/discord/interactions/definition.ts';
import { subcommand, switchOption, textOption } from '../src/discord/interactions/definition.ts';
import { CHANNEL_TYPES } from '../src/discord/render/menu.ts';
import { EARLIEST_HOUR } from '../src/features/daily/recap/plan.ts';
import type { Command } from '../src/features/services.ts';
import {
  allowEverywhere,
  setChampionRole,
  setChannelList,
  setHostRole,
  setLanguage,
} from '../src/features/setup/changes.ts';
import { setRecapHour, switchRecapOff, switchRecapOn } from '../src/features/setup/changes.ts';
import { askForZone, chooseZone, setUp, showPanel, suggestZones } from '../src/features/setup/handlers.ts';
import { NO_LANGUAGE } from '../src/features/setup/panel.ts';
import { LANGUAGES } from '../src/i18n/languages.ts';
import { t, type Phrase } from '../src/view/text.ts';

const channelOption = (about: Phrase, types: keyof typeof CHANNEL_TYPES): SlashCommandChannelOption =>
  described(new SlashCommandChannelOption(), 'channel', about).addChannelTypes(...CHANNEL_TYPES[types]);

// A language is called by its own name everywhere, so that whoever is looking for it can read it.
const languageOption = described(
  new SlashCommandStringOption(),
  'language',
  t('command.setup.whichLanguage'),
).addChoices(LANGUAGES.map(({ name, code }) => ({ name, value: code })));

const gameChannelOption = channelOption(t('command.setup.gameChannel'), 'channelsAndCategories').setRequired(true);
const zoneOption = textOption('zone', t('command.setup.zone'), 100).setRequired(true).setAutocomplete(true);
const whichRole = roleOption('role', t('command.setup.role'));
const offOption = switchOption('off', t('command.setup.off'));

export default {
  definition: slashCommand('setup', t('command.setup'))
    .setDefaultMemberPermissions(PermissionFlagsBits.ManageGuild)
    .addSubcommand(subcommand('show', t('command.setup.show')))
    .addSubcommand(subcommand('timezone', t('command.setup.timezone')).addStringOption(zoneOption))
    .addSubcommand(subcommand('allow', t('command.setup.allow')).addChannelOption(gameChannelOption))
    .addSubcommand(subcommand('disallow', t('command.setup.disallow')).addChannelOption(gameChannelOption))
    .addSubcommand(
      subcommand('daily', t('command.setup.daily'))
        .addChannelOption(channelOption(t('command.setup.recapChannel'), 'textChannels'))
        .addIntegerOption(integerOption('hour', t('command.setup.hour'), EARLIEST_HOUR, 23))
        .addBooleanOption(offOption),
    )
    .addSubcommand(
      subcommand('champion', t('command.setup.champion')).addRoleOption(whichRole).addBooleanOption(offOption),
    )
    .addSubcommand(subcommand('hosts', t('command.setup.hosts')).addRoleOption(whichRole).addBooleanOption(offOption))
    .addSubcommand(subcommand('language', t('command.setup.language')).addStringOption(languageOption)),
  where: { serversOnly: t('setup.serversOnly') },
  who: { anyOf: ['ManageGuild'] },

  run: (request, options, services) => setUp(request, services, options),
  suggest: (_request, options, services) => Promise.resolve(suggestZones(services, options.text('zone'))),

  // These are the panel's menus and buttons.
  actions: {
    'setup-ask-zone': askForZone,
    'setup-zone': (request, _args, services, [typed = '']) => chooseZone(request, services, typed),
    'setup-allow': (request, _args, services, ids) => showPanel(request, services, setChannelList(ids, true)),
    'setup-everywhere': (request, _args, services) => showPanel(request, services, allowEverywhere),
    'setup-disallow': (request, _args, services, ids) => showPanel(request, services, setChannelList(ids, false)),
    'setup-recap': (request, _args, services, [channel]) =>
      showPanel(request, services, channel === undefined ? switchRecapOff : switchRecapOn(channel)),
    'setup-hour': (request, _args, services, [hour]) => showPanel(request, services, setRecapHour(Number(hour))),
    'setup-champion': (request, _args, services, [role]) => showPanel(request, services, setChampionRole(role)),
    'setup-hosts': (request, _args, services, [role]) => showPanel(request, services, setHostRole(role)),
    'setup-language': (request, _args, services, [code]) =>
      showPanel(request, services, setLanguage(code === NO_LANGUAGE ? undefined : code)),
  },
} satisfies Command;
