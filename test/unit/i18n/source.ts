// Reads the bot's source for what it says, and for what it says without the catalogue.
import { readdirSync, readFileSync } from 'node:fs';
import ts from 'typescript';

const ROOT = new URL('../../../', import.meta.url);

/** Whatever can put words in front of a player. The rest speaks to the host, in English. */
const FOLDERS = [
  'commands',
  'src/cli/terminal',
  'src/discord/interactions',
  'src/discord/messages',
  'src/discord/outbox',
  'src/discord/render',
  'src/engine',
  'src/features',
  'src/games',
  'src/i18n/typed',
  'src/view',
];

export const SOURCES = [
  ...FOLDERS.flatMap((folder) =>
    readdirSync(new URL(folder, ROOT), { recursive: true }).map((file) => `${folder}/${file}`.replaceAll('\\', '/')),
  ),
]
  .filter((path) => path.endsWith('.ts') && !path.endsWith('queries.ts'))
  .map((path) => ({ path, text: readFileSync(new URL(path, ROOT), 'utf8') }));

function nodesOf(text) {
  const nodes = [];
  const visit = (node) => {
    nodes.push(node);
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile('source.ts', text, ts.ScriptTarget.Latest, true));
  return nodes;
}

/** Each call of `t`, with a test for the keys that it may name, and the names of its values. */
export const sayingsIn = (text) =>
  nodesOf(text)
    .filter((node) => ts.isCallExpression(node) && node.expression.getText() === 't')
    .filter(({ arguments: [key] }) => ts.isStringLiteral(key) || ts.isTemplateExpression(key))
    .map(({ arguments: [key, values] }) => ({
      call: key.parent.getText(),
      names: (name) => (ts.isStringLiteral(key) ? name === key.text : name.startsWith(key.head.text)),
      values: (values?.properties ?? []).map((property) => property.name?.text).sort(),
    }));

/** A word beside a space or a sentence's sign, or one with a capital. Ids, keys and tags have neither. */
const WORDING = /\p{L}{2}([ ,…]|[!?]$)| \p{L}{2}|^\p{Lu}\p{Ll}+[.:]?$/u;

const FOR_THE_HOST = /^(\w*Error|.*\b(monitor|log)\.\w+|reportFailure|failed)$/;

const isLabel = ({ parent, text }) =>
  /\p{L}/u.test(text) && ts.isPropertyAssignment(parent) && ['label', 'bold', 'small'].includes(parent.name.getText());

const isSql = (node) =>
  (ts.isTaggedTemplateExpression(node) && node.tag.getText() === 'sql') || node.getText() === "'not like'";

function isForTheHost(node) {
  if (ts.isImportDeclaration(node) || ts.isTypeNode(node) || isSql(node)) return true;
  if ((ts.isCallExpression(node) || ts.isNewExpression(node)) && FOR_THE_HOST.test(node.expression.getText()))
    return true;
  return node.parent !== undefined && isForTheHost(node.parent);
}

/** The strings that read like words for a person, and go neither to the log, nor into an error or SQL. */
export const wordingIn = (text) =>
  nodesOf(text)
    .filter((node) => ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node))
    .filter((node) => (WORDING.test(node.text) || isLabel(node)) && !isForTheHost(node))
    .map((node) => node.text);
