// What can be told of an ICU message without saying it.
import { IntlMessageFormat } from 'intl-messageformat';

const TYPES = { literal: 0, select: 5, plural: 6, pound: 7, tag: 8 };

function everyElement(elements) {
  return elements.flatMap((element) => [
    element,
    ...everyElement(element.children ?? []),
    ...Object.values(element.options ?? {}).flatMap(({ value }) => everyElement(value)),
  ]);
}

const elementsOf = (message) => everyElement(new IntlMessageFormat(message, 'en').getAst());
const distinct = (list) => [...new Set(list)].sort();

/** A link is a tag in the sentence, and `url` among its values. */
export const valuesOf = (message) =>
  distinct(
    elementsOf(message).flatMap(({ type, value }) => {
      if (type === TYPES.tag) return value === 'a' ? 'url' : [];
      return type === TYPES.literal || type === TYPES.pound ? [] : value;
    }),
  );

/** All that a translation has to keep. */
export function skeletonOf(message) {
  const elements = elementsOf(message);
  const text = elements.flatMap(({ type, value }) => (type === TYPES.literal ? value : [])).join(' ');
  return {
    values: valuesOf(message),
    tags: distinct(elements.flatMap(({ type, value }) => (type === TYPES.tag ? value : []))),
    choices: distinct(elements.flatMap(({ type, options }) => (type === TYPES.select ? Object.keys(options) : []))),
    emoji: distinct(text.match(/\p{Extended_Pictographic}/gu) ?? []),
    commands: distinct(text.match(/(?<![\p{L}\d])\/[a-z]+/gu) ?? []),
    options: distinct(text.match(/\b[a-z]+_[a-z]+|\b[a-z]+:(?:True|forever)/g) ?? []),
  };
}

/** The plurals in it that have no words of their own for some whole numbers, such as Russian's 2 to 4. */
export function formsLacking(message, code) {
  const rules = new Intl.PluralRules(code);
  return elementsOf(message).flatMap(({ type, value, options }) => {
    // With only exact numbers and `other`, it is a choice that has nothing to do with grammar.
    if (type !== TYPES.plural || Object.keys(options).every((form) => /^(=|other)/.test(form))) return [];
    const counts = Array.from({ length: 120 }, (_, count) => count + 1).filter((count) => !options[`=${count}`]);
    return distinct(counts.map((count) => rules.select(count))).flatMap((form) =>
      options[form] ? [] : `${value}: ${form}`,
    );
  });
}
