// Finds the handler for an interaction: a command's by its name, and a button's or a modal's by the name in its id.
import { ComponentType, InteractionType, type APIInteraction, type APIModalSubmission } from 'discord.js';
import type { APIChatInputApplicationCommandInteractionData as CommandData } from 'discord.js';
import type { Monitor } from '../../platform/monitor.ts';
import { t } from '../../view/text.ts';
import { decodeButtonId } from '../render/button-id.ts';
import { whyNoAccess } from './access.ts';
import type { SlashCommand } from './command.ts';
import { optionsFrom } from './options.ts';
import type { Request } from './request.ts';

/** The one answer to any command or button that nothing handles, such as one from another version of the bot. */
const UNKNOWN = t('common.unknown');

export interface Router {
  handle(interaction: APIInteraction, request: Request): Promise<void>;
  /** Whether any command has an action of this name. */
  isAction(name: string): boolean;
}

/** What was written into a modal's one text field. */
function typedInto({ components }: APIModalSubmission): string {
  const fields = components.flatMap((part) =>
    'component' in part ? [part.component] : 'components' in part ? part.components : [],
  );
  return fields.find((field) => field.type === ComponentType.TextInput)?.value ?? '';
}

export function createRouter<Services>(
  commands: SlashCommand<Services>[],
  services: Services,
  monitor: Monitor,
): Router {
  const byName = new Map(commands.map((command) => [command.definition.toJSON().name, command]));
  const byAction = new Map(
    commands.flatMap((command) => Object.keys(command.actions ?? {}).map((name) => [name, command])),
  );

  async function runCommand(data: CommandData, request: Request): Promise<void> {
    const [command, options] = [byName.get(data.name), optionsFrom(data)];
    if (!command) return request.tell(UNKNOWN);
    const rejection = whyNoAccess(command, request);
    return rejection ? request.tell(rejection) : command.run(request, options, services);
  }

  async function runAction(customId: string, request: Request, values: string[]): Promise<void> {
    const { name, args } = decodeButtonId(customId);
    const command = byAction.get(name);
    const action = command?.actions?.[name];
    if (!command || !action) return request.tell(UNKNOWN);
    const rejection = whyNoAccess(command, request);
    return rejection ? request.tell(rejection) : action(request, args, services, values);
  }

  /** Nothing but suggestions can answer an autocomplete, so a rejection or a failure is an empty list. */
  async function suggest(data: CommandData, request: Request): Promise<void> {
    const [command, options] = [byName.get(data.name), optionsFrom(data)];
    const isAllowed = command && whyNoAccess(command, request) === undefined;
    const failed = (error: unknown): void => monitor.caught('Could not make suggestions', error);
    const choices = isAllowed ? await command.suggest?.(request, options, services).catch(failed) : undefined;
    request.reply.suggest(choices ?? []);
  }

  return {
    isAction: (name) => byAction.has(name),

    async handle(interaction, request) {
      switch (interaction.type) {
        case InteractionType.ApplicationCommand:
          return runCommand(interaction.data as CommandData, request);
        case InteractionType.ApplicationCommandAutocomplete:
          return suggest(interaction.data as CommandData, request);
        case InteractionType.MessageComponent:
          return runAction(
            interaction.data.custom_id,
            request,
            'values' in interaction.data ? interaction.data.values : [],
          );
        case InteractionType.ModalSubmit:
          return runAction(interaction.data.custom_id, request, [typedInto(interaction.data)]);
        default:
          return request.tell(UNKNOWN);
      }
    },
  };
}
