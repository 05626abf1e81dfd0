import * as z from 'zod/mini';
import { RULES } from '../catalogue/catalogue';
import { UserError } from '../errors';
import { SEVERITIES } from '../findings/severity';
import type { Json, JsonPath } from '../json';
import { VARYING_WORD } from '../listing/mask';
import { parseScope } from '../scope/scope';
import { canIgnore } from './ignore';
import { DEFAULT_POLICY, type PolicyFile } from './policy';
import { isServerPattern, SERVER_PATTERN_FORMS } from './server-pattern';

const VERSION = 1;

/** A mistake in `toolvet.json`, with the path of the value at fault. */
export class PolicyError extends UserError {
  constructor(
    readonly path: JsonPath,
    problem: string,
  ) {
    super(`${path.length > 0 ? `"${path.join('.')}"` : 'The policy'} ${problem}.`);
  }
}

/** A misspelt key would silently drop a rule that the team relies on, so unknown keys are errors. */
function objectOf<Shape extends z.core.$ZodLooseShape>(shape: Shape): z.ZodMiniObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: ({ code }) =>
      code === 'unrecognized_keys' ? `is not one of ${Object.keys(shape).join(', ')}` : 'must be an object',
  });
}

function listOf<Member extends z.ZodMiniType>(
  description: string,
  member: Member,
): z.ZodMiniOptional<z.ZodMiniArray<Member>> {
  return z.optional(z.array(member, 'must be a list')).check(z.describe(description));
}

function text(description: string, shape = /\S/, expected = 'some text'): z.ZodMiniString<string> {
  return z.string(`must be ${expected}`).check(z.regex(shape, `must be ${expected}`), z.describe(description));
}

const UNIGNORABLE: readonly string[] = RULES.map(({ id }) => id).filter((id) => !canIgnore(id));
const serverName = text('The server’s name.');

const ruleId = text('The rule’s id.').check(
  z.refine(
    (rule) => !UNIGNORABLE.includes(rule),
    'cannot be ignored: approve the change, or have the denial taken out of its policy',
  ),
  z.meta({ description: 'The rule’s id. Changes and denials cannot be ignored.', not: { enum: UNIGNORABLE } }),
);
const DIGEST = /^sha256:[\da-f]{64}$/;
const ignoreTerms = {
  server: serverName,
  source: z.optional(text('The server’s config, relative to this file. Without it, any server of that name.')),
  reason: text('Why this finding is acceptable.'),
  expires: z.optional(
    text(
      'The last day on which the ignore holds, as YYYY-MM-DD in UTC.',
      /^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])$/,
      'a date as YYYY-MM-DD',
    ),
  ),
};

const ruleIgnore = objectOf({
  rule: ruleId,
  item: text('The name of the tool, prompt or other definition.', /^/),
  pointer: text('Where in the definition, as a JSON pointer.', /^(?:\/|$)/, 'a JSON pointer such as "/description"'),
  digest: text(
    'The definition’s digest. The ignore lapses when the definition changes.',
    DIGEST,
    'the digest that `scan --format json` gives for the finding',
  ),
  ...ignoreTerms,
});

const passageIgnore = objectOf({
  rules: z.array(ruleId, 'must be a list').check(z.describe('The rules that match the passage.')),
  passage: text('Names the passage.', DIGEST, 'the passage that `scan --format json` gives for the finding'),
  items: z
    .record(
      z.string(),
      text('The definition’s digest.', DIGEST, 'the digest that `scan --format json` gives for the finding'),
      'must be an object',
    )
    .check(z.describe('The definitions that hold the passage. The ignore lapses for one that changes.')),
  ...ignoreTerms,
});

const ignore = z.union([passageIgnore, ruleIgnore], 'must be an object');

function hasOneVaryingWord(phrase: string): boolean {
  const [before = '', ...after] = phrase.split(VARYING_WORD);
  return after.length === 1 && before.trim().length >= 3;
}

const phrase = objectOf({
  server: serverName,
  text: z.string('must be some text').check(
    z.refine(
      hasOneVaryingWord,
      `must hold one ${VARYING_WORD} after some fixed text, such as "Host name: ${VARYING_WORD}"`,
    ),
    z.meta({
      description: 'The phrase, with {} for the word.',
      pattern: String.raw`\S.+\S\s*\{\}`,
      examples: ['Host name: {}'],
    }),
  ),
});

/** `parseScope` checks the scope, which is a document of its own too. This tells an editor its form. */
const SCOPE_RULES = {
  type: 'array',
  items: {
    type: 'object',
    required: ['type', 'value'],
    properties: {
      type: { enum: ['host', 'url', 'cidr'] },
      value: { type: 'string', examples: ['*.example.test', 'https://app.example.test/api', '192.0.2.0/24'] },
    },
  },
};

const serverPattern = z.string('must be some text').check(
  z.refine(isServerPattern, `must be one of ${SERVER_PATTERN_FORMS}`),
  z.meta({
    description: `One of ${SERVER_PATTERN_FORMS}. * stands for any text.`,
    examples: ['npm:@corp/*', 'npm:mail-mcp@>=1.0.16', 'https://mcp.corp.test/*'],
  }),
);
const toolPattern = text(
  'SERVER/TOOL, where * stands for any text.',
  /^\S.*\/[^\s/]+$/,
  'a pattern such as "*/delete_*"',
);

/** `npm run docs` writes schemas/toolvet.schema.json from this. */
export const POLICY_SCHEMA = objectOf({
  $schema: z.optional(z.string('must be some text')),
  version: z
    .nullish(z.literal(VERSION, `is not ${VERSION}: the file may need a newer Toolvet`))
    .check(z.describe('The format of this file.')),
  threshold: z.nullish(z.enum(SEVERITIES, `must be one of ${SEVERITIES.join(', ')}`)).check(
    z.meta({
      description: 'Findings from this severity up fail a scan, and the guard withholds them.',
      default: DEFAULT_POLICY.threshold,
    }),
  ),
  servers: z.optional(
    objectOf({
      allow: listOf('If this is given, no other server may run.', serverPattern),
      deny: listOf('Servers that may not run, even if they are allowed.', serverPattern),
    }),
  ),
  tools: z.optional(
    objectOf({ deny: listOf('Tools that the guard hides, and the guard and the hook refuse.', toolPattern) }),
  ),
  repositoryExceptions: z
    .optional(z.boolean('must be true or false'))
    .check(z.describe('In an organisation’s policy: let a repository’s ignores and varying phrases count.')),
  ignores: listOf('Findings that the team has reviewed. The quick fix on a finding writes an entry.', ignore),
  exclude: listOf(
    'Subfolders and files whose configs are not checked, such as test fixtures.',
    // Each pattern is accepted by itself, so none may depend on another.
    text(
      'A pattern as in .gitignore, relative to this file.',
      /^[^\s!#][^\n\r]*$/,
      'a pattern such as "test/fixtures", with no leading ! or #',
    ),
  ),
  pinResources: listOf('The servers whose resources are pinned too.', serverName),
  varies: listOf('Phrases in which one word differs between machines, such as a host name or a time zone.', phrase),
  scope: z.optional(z.unknown()).check(
    z.meta({
      description: 'The targets that agents may probe. Deny wins; loopback is allowed; anything else is refused.',
      type: 'object',
      additionalProperties: false,
      properties: { name: { type: 'string' }, description: { type: 'string' }, allow: SCOPE_RULES, deny: SCOPE_RULES },
    }),
  ),
});

/** A newer format or a misspelt key explains the other issues. */
function mistakeIn(all: readonly z.core.$ZodIssue[]): PolicyError {
  // Of the two forms of an ignore, the one with fewer mistakes was meant.
  const issues = all.flatMap((issue) => {
    const [nearest = []] = issue.code === 'invalid_union' ? issue.errors.toSorted((a, b) => a.length - b.length) : [];
    return nearest.length > 0 ? nearest.map((inner) => ({ ...inner, path: [...issue.path, ...inner.path] })) : issue;
  });
  const issue =
    issues.find(({ path }) => path[0] === 'version') ??
    issues.find(({ code }) => code === 'unrecognized_keys') ??
    issues[0];
  const path = (issue?.path ?? []).filter((step) => typeof step !== 'symbol');
  return new PolicyError(
    issue?.code === 'unrecognized_keys' ? [...path, ...issue.keys.slice(0, 1)] : path,
    issue?.message ?? '',
  );
}

export function readPolicy(root: Json, source = 'toolvet.json'): PolicyFile {
  const { data, error } = POLICY_SCHEMA.safeParse(root);
  if (error) throw mistakeIn(error.issues);
  const {
    threshold,
    ignores = [],
    exclude = [],
    pinResources = [],
    varies = [],
    scope,
    servers,
    tools,
    repositoryExceptions,
  } = data;
  const list = { source, allowed: servers?.allow, denied: servers?.deny ?? [], deniedTools: tools?.deny ?? [] };
  return {
    source,
    repositoryExceptions,
    access: (servers ?? tools) ? [list] : [],
    statesThreshold: Boolean(threshold),
    threshold: threshold ?? DEFAULT_POLICY.threshold,
    ignores,
    exclude,
    pinResources,
    varies,
    scope: scope === undefined ? undefined : parseScope(scope as Json),
  };
}
