import type { APIApplicationCommandOptionChoice, RESTPostAPIChatInputApplicationCommandsJSONBody } from 'discord.js';
import type { Access } from './access.ts';
import type { Options } from './options.ts';
import type { Request } from './request.ts';

/** Discord shows no more suggestions than this. */
export const MAX_SUGGESTIONS = 25;

/**
 * Handles a button's press, a choice from a menu or a modal's submission. `args` are the arguments in its id, and
 * `values` are what was chosen, or the one text that was written into the modal.
 */
export type ActionHandler<Services> = (
  request: Request,
  args: string[],
  services: Services,
  values: string[],
) => Promise<void> | void;

/** A slash command, with the buttons that belong to it. `Services` is whatever its handlers are given to work with. */
export interface SlashCommand<Services> extends Access {
  definition: { toJSON(): RESTPostAPIChatInputApplicationCommandsJSONBody };
  run(request: Request, options: Options, services: Services): Promise<void> | void;
  /** The suggestions for an option with autocomplete, from what has been typed into it so far. */
  suggest?(request: Request, options: Options, services: Services): Promise<APIApplicationCommandOptionChoice[]>;
  /** The handlers of buttons and modals, by the name in their ids. The command's `Access` applies to them too. */
  actions?: Record<string, ActionHandler<Services>>;
}
