// The switch for the current player's Discord language.
import type { View } from '../protocol.ts';
import type { Ask } from './connection.ts';
import { byId, element, redraw } from './dom.ts';

// The key of the players' languages. They are in localStorage, because a player has one language in all tabs.
const SAVED = 'locales';

const savedLocales = (): Record<string, string> =>
  JSON.parse(localStorage.getItem(SAVED) ?? '{}') as Record<string, string>;

/** Sends the saved languages to the server, which has everyone back in English after a restart. */
export function restoreLanguages(ask: Ask): void {
  for (const [playerId, locale] of Object.entries(savedLocales())) void ask({ kind: 'setLocale', playerId, locale });
}

function drawOption({ locale, name, isTranslated }: View['languages'][number], selected: boolean): HTMLElement {
  return element('option', { value: locale, lang: locale, selected }, name, !isTranslated && ' (not translated)');
}

export function drawLanguages({ playerId, locale, languages }: View, ask: Ask): void {
  const select = byId('language') as HTMLSelectElement;
  redraw(select, [playerId, locale, languages], () =>
    languages.map((each) => drawOption(each, each.locale === locale)),
  );
  select.onchange = () => {
    localStorage.setItem(SAVED, JSON.stringify({ ...savedLocales(), [playerId]: select.value }));
    void ask({ kind: 'setLocale', playerId, locale: select.value });
  };
}
