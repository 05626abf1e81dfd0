import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';

const RELATIVE_IMPORT = /(?:from |import\()'(\.[^']*)'/g;

function resolved(file, specifier) {
  const target = path.resolve(path.dirname(file), specifier);
  return existsSync(`${target}.ts`) ? `${target}.ts` : path.join(target, 'index.ts');
}

/** The two files or folders, side by side in one folder, that an import goes between. */
function siblingsOf(from, to) {
  const [a, b] = [from.split(path.sep), to.split(path.sep)];
  const depth = a.findIndex((step, index) => step !== b[index]) + 1;
  return [a, b].map((steps) => steps.slice(0, depth).join(path.sep));
}

const known = new Map();

/** The siblings that a file or folder imports. */
function importsOf(node) {
  if (!known.has(node)) {
    const stats = statSync(node, { throwIfNoEntry: false });
    const inside = stats?.isDirectory() ? readdirSync(node, { recursive: true }) : [''];
    const files = stats ? inside.map((name) => path.join(node, name)).filter((file) => file.endsWith('.ts')) : [];
    const pairs = files.flatMap((file) =>
      [...readFileSync(file, 'utf8').matchAll(RELATIVE_IMPORT)].map(([, to]) => siblingsOf(file, resolved(file, to))),
    );
    known.set(node, new Set(pairs.filter(([from]) => from === node).map(([, to]) => to)));
  }
  return known.get(node);
}

function routeBetween(start, goal) {
  const routes = new Map([[start, [start]]]);
  for (const [node, route] of routes) {
    for (const next of importsOf(node)) if (!routes.has(next)) routes.set(next, [...route, next]);
  }
  return routes.get(goal);
}

/** In every folder, the files and subfolders can be put in an order in which each imports only earlier ones. */
export const noCycles = {
  create(context) {
    const check = ({ source }) => {
      if (!source?.value?.startsWith('.')) return;
      const [from, to] = siblingsOf(context.filename, resolved(context.filename, source.value));
      const names = routeBetween(to, from)?.map((node) => path.basename(node));
      if (names) context.report({ node: source, message: `Import cycle: ${[names.at(-1), ...names].join(' -> ')}.` });
    };
    return { 'ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration': check };
  },
};
