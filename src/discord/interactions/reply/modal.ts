import { ComponentType, InteractionResponseType, TextInputStyle } from 'discord.js';
import type { Question } from '../../../games/game.ts';
import { textOf } from '../../../view/localize.ts';
import type { Text } from '../../../view/text.ts';
import { encodeButtonId } from '../../render/button-id.ts';
import type { Response } from './responder.ts';

const TEXT_FIELD = {
  type: ComponentType.TextInput,
  custom_id: 'value',
  style: TextInputStyle.Short,
  max_length: 200,
  required: true,
};

/** The response that opens a modal with one text field. Its submission goes to the handler of `action`. */
export const modalResponse = (
  action: string[],
  title: Text,
  { label, detail }: Question,
  language: string,
): Response => ({
  type: InteractionResponseType.Modal,
  data: {
    custom_id: encodeButtonId(action),
    title: textOf(title, language),
    components: [
      {
        type: ComponentType.Label,
        label: textOf(label, language),
        description: detail && textOf(detail, language),
        component: TEXT_FIELD,
      },
    ],
  },
});
