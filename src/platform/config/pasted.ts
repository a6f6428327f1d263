// Cleans up the value of a setting. Guides write NAME=<value> or NAME={value}, and people keep the brackets.

const BRACKETS = /^(?:<([^<>]*)>|\$?\{+([^{}]*)\}+|\[([^[\]]*)\]|\(([^()]*)\)|«(.*)»|\|\|(.*)\|\||%(.*)%)$/;

export const unquoted = (value: string): string => value.replace(/^[\s"'`“”‘’]+|[\s"'`“”‘’]+$/g, '');

/** Removes quotes, brackets, and the NAME= of a whole line that was pasted as the value, however they are nested. */
export function unwrapped(name: string, value: string): string {
  const inner = unquoted(value)
    .replace(new RegExp(`^(export +|set +)?${name} *[=:]`, 'i'), '')
    .replace(BRACKETS, '$1$2$3$4$5$6$7');
  return inner === value ? value : unwrapped(name, inner);
}

/** Whether the value is a variable that a shell or a platform should have replaced: $NAME, %NAME%, ${{ secrets.NAME }}. */
export const isVariable = (value: string): boolean =>
  /^(\$\{*|\{\{|%|process\.env\.) *[a-z_][\w.-]* *(\}*|%)$/i.test(value);

export const notFilledIn = (name: string): string =>
  `${name} holds the name of a variable that nothing has filled in: put the value itself there.`;
