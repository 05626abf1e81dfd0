import type { Context } from '../engine/context';
import { senseOf, type Concept } from './concepts';
import { conceptAt, copyOf, type Token } from './tokens';

const INTRODUCES_TOOL: ReadonlySet<Concept> = new Set(['call', 'use', 'run', 'tool']);
const FOLLOWS_ARGUMENT: ReadonlySet<Concept> = new Set(['argument', 'colon', 'operator']);

/** Gives each name the sense of what it names: this tool, another tool, or one of this tool's parameters. */
export function resolveNames(tokens: readonly Token[], context: Context): Token[] {
  return tokens.map((token, index) => {
    const named = namedBy(token, conceptAt(tokens, index - 1), conceptAt(tokens, index + 1), context);
    return named ? copyOf(token, senseOf(named), token.quote) : token;
  });
}

function namedBy(token: Token, before: Concept, after: Concept, context: Context): Concept | undefined {
  const { concept } = token.sense;
  const isQuoted = token.quote === 'opens';
  if (concept === 'this') return after === 'tool' ? 'self' : undefined;
  if (token.parts.length === 0 && !isQuoted && after !== 'tool') return undefined;
  const owner = context.ownerOf(token.text);
  // A server's instructions speak for all of its tools.
  if (owner === 'self' || (owner === 'sibling' && context.item.kind === 'instructions')) return 'self';
  if (owner) return 'otherTool';
  if (context.hasParameter(token.text)) return 'ownParameter';
  if ((concept !== 'identifier' && !isQuoted) || FOLLOWS_ARGUMENT.has(after)) return undefined;
  const isCompound = concept === 'identifier' || concept === 'hyphenated';
  const first = token.parts[0]?.sense;
  const startsWithVerb = first?.kind === 'verb' && first.ending === '' && token.parts.length > 1;
  const looksLikeTool = isCompound && (startsWithVerb || INTRODUCES_TOOL.has(before));
  return after === 'tool' || before === 'call' || looksLikeTool ? 'otherTool' : undefined;
}
