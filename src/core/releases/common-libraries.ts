import { oneOf } from '../config/words';

/** Only their owners can publish under these. */
const SCOPES = oneOf(
  '@modelcontextprotocol @types @opentelemetry @azure @aws-sdk @smithy @google-cloud @hono @fastify @babel',
);

/** Widely used, and none of them sends a request or a mail, or starts a program. */
const LIBRARIES = oneOf(`zod zod-to-json-schema ajv ajv-formats valibot joi yup typescript tslib reflect-metadata
  express express-rate-limit cors helmet body-parser cookie-parser compression raw-body content-type hono fastify koa
  commander yargs yargs-parser minimist meow cac chalk picocolors kleur ora dotenv
  pino pino-pretty winston loglevel debug consola
  lodash lodash-es uuid nanoid semver ms date-fns dayjs luxon moment lru-cache p-limit p-queue p-retry async-mutex
  yaml js-yaml smol-toml json5 jsonc-parser fast-xml-parser xml2js csv-parse papaparse qs mime mime-types diff
  marked markdown-it turndown cheerio html-to-text sanitize-html graphql jose jsonwebtoken fuse.js
  glob fast-glob minimatch micromatch picomatch ignore`);

/** A release that takes up one of these gains nothing that its own code does not show. */
export function isCommonLibrary(name: string): boolean {
  return LIBRARIES(name) || SCOPES(name.split('/')[0] ?? '');
}
