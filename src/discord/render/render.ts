// Turns a card into the body of a Discord message.
import { ButtonStyle, ComponentType, MessageFlags } from 'discord.js';
import type { APIActionRowComponent, APIAllowedMentions, APIButtonComponentWithCustomId } from 'discord.js';
import type { APIComponentInContainer, APIMessageTopLevelComponent, APITextDisplayComponent } from 'discord.js';
import type { APIComponentInMessageActionRow, APIStringSelectComponent } from 'discord.js';
import type { Attachment, Button, Card, Menu } from '../../view/card.ts';
import { COLOURS } from '../../view/colours.ts';
import { encodeButtonId, fitsButtonId } from './button-id.ts';
import { joinBlocks, renderBlocks, type Block } from './markdown.ts';

const BUTTONS_PER_ROW = 5;

const STYLES = { primary: ButtonStyle.Primary, good: ButtonStyle.Success, bad: ButtonStyle.Danger } as const;

/**
 * The forms that a message can take. An edit can turn `plain` into either of the others, but never back.
 * - `container`: Components V2, with the card's whole layout.
 * - `bare`: Components V2, with only the text and the buttons.
 * - `plain`: a classic message, with the text as its content.
 */
export type Form = 'container' | 'bare' | 'plain';

/** How a card is being sent. Filling in a deferred reply counts as an edit. */
export interface Sending {
  as: 'new' | 'edit';
  isEphemeral?: boolean;
  file?: Attachment;
}

export interface MessageBody {
  flags: number;
  content?: string | null;
  embeds?: [];
  components: APIMessageTopLevelComponent[];
  attachments: { id: number; filename: string; description: string }[];
  allowed_mentions: APIAllowedMentions;
}

const renderButton = ({ label, icon, action, tone, disabled }: Button<never>): APIButtonComponentWithCustomId => ({
  type: ComponentType.Button,
  style: tone ? STYLES[tone] : ButtonStyle.Secondary,
  custom_id: encodeButtonId(action),
  label,
  emoji: icon === undefined ? undefined : { name: icon },
  disabled,
});

const renderMenu = ({ action, label, options }: Menu<never>): APIStringSelectComponent => ({
  type: ComponentType.StringSelect,
  custom_id: encodeButtonId(action),
  placeholder: label,
  options: options.map(({ icon, isChosen, ...option }) => ({ ...option, emoji: { name: icon }, default: isChosen })),
});

/** A button whose id is too long is left out. */
function renderRows(
  buttons: Button<never>[],
  menu?: Menu<never>,
): APIActionRowComponent<APIComponentInMessageActionRow>[] {
  const rows: Button<never>[][] = [];
  for (const button of buttons.filter(({ action }) => fitsButtonId(action))) {
    const row = rows.at(-1);
    if (row && row.length < BUTTONS_PER_ROW && !button.startsRow) row.push(button);
    else rows.push([button]);
  }
  const contents = [...(menu ? [[renderMenu(menu)]] : []), ...rows.map((row) => row.map(renderButton))];
  return contents.map((components) => ({ type: ComponentType.ActionRow, components }));
}

const textDisplay = (content: string): APITextDisplayComponent => ({ type: ComponentType.TextDisplay, content });

/** Lines that follow each other share a Text Display, since Discord leaves a gap between two of those. */
function renderLayout(blocks: Block[]): APIComponentInContainer[] {
  const layout: APIComponentInContainer[] = [];
  for (const block of blocks) {
    const last = layout.at(-1);
    if (block.text === undefined) {
      if (last && last.type !== ComponentType.Separator) layout.push({ type: ComponentType.Separator });
    } else if (block.button) {
      const accessory = renderButton(block.button);
      layout.push({ type: ComponentType.Section, components: [textDisplay(block.text)], accessory });
    } else if (last?.type === ComponentType.TextDisplay) last.content += `\n${block.text}`;
    else layout.push(textDisplay(block.text));
  }
  return layout.at(-1)?.type === ComponentType.Separator ? layout.slice(0, -1) : layout;
}

/** With Components V2, an upload shows only if a component points to it. */
function renderFile({ picture }: Card<never>, file?: Attachment): APIComponentInContainer[] {
  if (!file) return [];
  const media = { url: `attachment://${file.name}` };
  return picture
    ? [{ type: ComponentType.MediaGallery, items: [{ media, description: file.description }] }]
    : [{ type: ComponentType.File, file: media }];
}

function componentsOf(card: Card<never>, blocks: Block[], form: Form, file?: Attachment): MessageBody['components'] {
  const { accent, menu, buttons = [] } = card;
  if (form === 'plain') return renderRows(buttons, menu);
  if (form === 'bare')
    return [textDisplay(joinBlocks(blocks)), ...renderFile(card, file), ...renderRows(buttons, menu)];
  const rows = renderRows(
    buttons.filter(({ beside }) => !beside),
    menu,
  );
  const components = [...renderLayout(blocks), ...renderFile(card, file), ...rows];
  return [{ type: ComponentType.Container, accent_color: accent && COLOURS[accent], components }];
}

/** The push notification for a Components V2 message has no words, so a new message that pings is plain. */
export const usualForm = ({ delivery }: Card<never>, { as }: Sending): Form =>
  as === 'new' && delivery?.pings?.length ? 'plain' : 'container';

/** A flash is sent silently, because a push notification cannot be edited away. */
const flagsFor = ({ delivery }: Card<never>, { as, isEphemeral }: Sending, form: Form): number =>
  (form === 'plain' ? 0 : MessageFlags.IsComponentsV2) |
  (as === 'new' && delivery?.flash ? MessageFlags.SuppressNotifications : 0) |
  (as === 'new' && isEphemeral ? MessageFlags.Ephemeral : 0);

/** The body of a whole message. An edit sets every field, so that it leaves nothing of the card before it. */
export function render(card: Card<never>, sending: Sending, form = usualForm(card, sending)): MessageBody {
  const { as, file } = sending;
  const blocks = renderBlocks(card);
  return {
    flags: flagsFor(card, sending, form),
    // A plain message turns into Components V2 only by an edit that empties these two fields.
    ...(form === 'plain' ? { content: joinBlocks(blocks) } : as === 'edit' && { content: null, embeds: [] }),
    components: componentsOf(card, blocks, form, file),
    attachments: file ? [{ id: 0, filename: file.name, description: file.description }] : [],
    allowed_mentions: { parse: [], users: card.delivery?.pings },
  };
}
