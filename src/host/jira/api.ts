import { setTimeout as delay } from 'node:timers/promises';
import { messageOf, UserError } from '../../core/errors';
import { isJsonArray, isJsonObject, valueAt, type Json, type JsonObject } from '../../core/json';
import { LIMITS } from '../../core/limits';
import { issueDocumentOf, type JiraIssue } from '../../core/report/jira-issue';
import { fetchOnce, retryAfterOf } from '../network/fetch';
import type { JiraSettings } from './site';

const LABELS_A_QUERY = 50;
const MOST_TRIES = 5;
const LONGEST_WAIT_MS = 60_000;
const TIMEOUT_MS = 30_000;

/** Jira answered that it did nothing, as opposed to a failure that leaves the outcome open. */
export class JiraRefusal extends UserError {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

function waitOf(response: Response, tries: number): number {
  const untilReset = Date.parse(response.headers.get('x-ratelimit-reset') ?? '') - Date.now();
  return retryAfterOf(response) ?? (Number.isFinite(untilReset) ? Math.max(0, untilReset) : 1000 * 2 ** tries);
}

function failureOf({ status }: Response, body: Json): UserError {
  const [general, byField] = [valueAt(body, ['errorMessages']), valueAt(body, ['errors'])];
  const details = [...(isJsonArray(general) ? general : []), ...(isJsonObject(byField) ? Object.values(byField) : [])];
  const advice =
    status === 401
      ? 'Check the e-mail address and the API token. A token with scopes needs the site https://api.atlassian.com/ex/jira/CLOUD-ID.'
      : status === 429
        ? 'It limits the rate: try again later.'
        : '';
  const message = [`Jira answered ${status}.`, ...details.filter((detail) => typeof detail === 'string'), advice]
    .join(' ')
    .trim();
  return status < 500 ? new JiraRefusal(message, status) : new UserError(message);
}

async function post(
  { site, email, token }: JiraSettings,
  route: string,
  body: JsonObject,
  retriedOn: readonly number[],
): Promise<Json> {
  const headers = {
    authorization: `Basic ${Buffer.from(`${email}:${token}`).toString('base64')}`,
    'content-type': 'application/json',
  };
  for (let tries = 1; ; tries++) {
    const request = {
      method: 'POST',
      headers,
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    } as const;
    const response = await fetchOnce(new URL(`${site}/rest/api/3/${route}`), request).catch((error: Error) => {
      throw new UserError(`No answer came from ${site}. ${messageOf(error)}`);
    });
    const reply = (await response.json().catch(() => null)) as Json;
    if (response.ok) return reply;
    const wait = waitOf(response, tries);
    if (!retriedOn.includes(response.status) || tries === MOST_TRIES || wait > LONGEST_WAIT_MS)
      throw failureOf(response, reply);
    await delay(wait);
  }
}

function keyOf(issue: Json): string {
  const key = valueAt(issue, ['key']);
  if (typeof key !== 'string' || !/^[A-Z]\w*-\d+$/.test(key))
    throw new UserError('Jira gave an issue without a valid key.');
  return key;
}

async function* search(settings: JiraSettings, jql: string): AsyncGenerator<Json> {
  let next: JsonObject = {};
  for (let page = 0; page < LIMITS.pages; page++) {
    const reply = await post(settings, 'search/jql', { jql, fields: ['labels'], maxResults: 100, ...next }, [429, 503]);
    const [issues, nextPageToken] = [valueAt(reply, ['issues']), valueAt(reply, ['nextPageToken'])];
    if (!isJsonArray(issues)) throw new UserError("Jira's search gave no list of issues. Is this a Jira Cloud site?");
    yield* issues;
    if (valueAt(reply, ['isLast']) === true || !nextPageToken) return;
    next = { nextPageToken };
  }
  throw new UserError("Jira's search never came to an end.");
}

/** The key of an issue, open or closed, for each of `labels` that has one. */
export async function findIssues(settings: JiraSettings, labels: readonly string[]): Promise<Map<string, string>> {
  const keys = new Map<string, string>();
  for (let from = 0; from < labels.length; from += LABELS_A_QUERY) {
    const wanted = labels.slice(from, from + LABELS_A_QUERY);
    for await (const issue of search(
      settings,
      `project = "${settings.project}" AND labels in ("${wanted.join('", "')}")`,
    )) {
      const held = valueAt(issue, ['fields', 'labels']);
      for (const label of wanted) if (isJsonArray(held) && held.includes(label)) keys.set(label, keyOf(issue));
    }
  }
  return keys;
}

/** Only a 429 is sent again: after any other failure the issue may exist. */
export async function createIssue(settings: JiraSettings, issue: JiraIssue): Promise<string> {
  const { summary, labels } = issue;
  const fields = {
    project: { key: settings.project },
    issuetype: { name: settings.issueType },
    summary,
    labels,
    description: issueDocumentOf(issue),
  };
  return keyOf(await post(settings, 'issue', { fields }, [429]));
}
