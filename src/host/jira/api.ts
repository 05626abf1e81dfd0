import { setTimeout as delay } from 'node:timers/promises';
import { messageOf, UserError } from '../../core/errors';
import { isJsonArray, isJsonObject, valueAt, type Json, type JsonObject } from '../../core/json';
import { LIMITS } from '../../core/limits';
import { issueDocumentOf, type JiraIssue } from '../../core/report/jira-issue';
import { fetchOnce, retryAfterOf } from '../network/fetch';
import type { JiraSettings } from './site';

const LABELS_A_QUERY = 50;
const MOST_TRIES = 5;
/** Jira did not take the request on, so it may be sent again. */
const BUSY = [429, 503];
const LONGEST_WAIT_MS = 60_000;
const TIMEOUT_MS = 30_000;

/** Jira answered that it did nothing, as opposed to a failure that leaves the outcome open. */
export class JiraRefusal extends UserError {
  constructor(
    message: string,
    readonly status: number,
    /** How long it asks to be left alone. */
    readonly waitMs?: number,
  ) {
    super(message);
  }
}

function keyOf(issue: Json): string {
  const key = valueAt(issue, ['key']);
  if (typeof key !== 'string' || !/^[A-Z]\w*-\d+$/.test(key))
    throw new UserError('Jira gave an issue without a valid key.');
  return key;
}

function waitOf(response: Response): number | undefined {
  const untilReset = Date.parse(response.headers.get('x-ratelimit-reset') ?? '') - Date.now();
  return retryAfterOf(response) ?? (Number.isFinite(untilReset) ? Math.max(0, untilReset) : undefined);
}

/** Jira may take a wrong login for none, say so in a header only, and answer as it would a stranger. */
function statusOf({ status, headers }: Response): number {
  return /FAILED|DENIED/.test(headers.get('x-seraph-loginreason') ?? '') ? 401 : status;
}

function failureOf(response: Response, body: Json): UserError {
  const status = statusOf(response);
  const [general, byField] = [valueAt(body, ['errorMessages']), valueAt(body, ['errors'])];
  const details = [...(isJsonArray(general) ? general : []), ...(isJsonObject(byField) ? Object.values(byField) : [])];
  const advice =
    status === 401
      ? 'Check the e-mail address and the API token. A token with scopes needs the site https://api.atlassian.com/ex/jira/CLOUD-ID.'
      : BUSY.includes(status)
        ? 'It is busy: try again later.'
        : '';
  const message = [`Jira answered ${status}.`, ...details.filter((detail) => typeof detail === 'string'), advice]
    .join(' ')
    .trim();
  return status < 500 || BUSY.includes(status)
    ? new JiraRefusal(message, status, waitOf(response))
    : new UserError(message);
}

/** A POST, or without `body` a GET. */
async function request({ site, email, token }: JiraSettings, route: string, body?: JsonObject): Promise<Json> {
  const response = await fetchOnce(new URL(`${site}/rest/api/3/${route}`), {
    method: body ? 'POST' : 'GET',
    headers: {
      authorization: `Basic ${Buffer.from(`${email}:${token}`).toString('base64')}`,
      'content-type': 'application/json',
    },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch((error: Error) => {
    throw new UserError(`No answer came from ${site}. ${messageOf(error)}`);
  });
  const reply = (await response.json().catch(() => null)) as Json;
  if (statusOf(response) >= 300) throw failureOf(response, reply);
  return reply;
}

/** Makes `attempt` again while Jira is busy. Once `signal` is aborted it starts none, and rejects. */
export async function whenFree<Result>(attempt: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
  for (let tries = 1; ; tries++) {
    signal?.throwIfAborted();
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof JiraRefusal) || !BUSY.includes(error.status) || tries === MOST_TRIES) throw error;
      // An outage that names no end is not waited for.
      const wait = error.waitMs ?? (error.status === 429 ? 1000 * 2 ** tries : Infinity);
      if (wait > LONGEST_WAIT_MS) throw error;
      await delay(wait, undefined, { signal });
    }
  }
}

async function* search(settings: JiraSettings, jql: string, signal?: AbortSignal): AsyncGenerator<Json> {
  let next: JsonObject = {};
  for (let page = 0; page < LIMITS.pages; page++) {
    const query = { jql, fields: ['labels'], maxResults: 100, ...next };
    const reply = await whenFree(() => request(settings, 'search/jql', query), signal);
    const [issues, nextPageToken] = [valueAt(reply, ['issues']), valueAt(reply, ['nextPageToken'])];
    if (!isJsonArray(issues)) throw new UserError("Jira's search gave no list of issues. Is this a Jira Cloud site?");
    yield* issues;
    if (valueAt(reply, ['isLast']) === true || !nextPageToken) return;
    next = { nextPageToken };
  }
  throw new UserError("Jira's search never came to an end.");
}

/** The key of an issue, open or closed, for each of `labels` that has one. */
export async function findIssues(
  settings: JiraSettings,
  labels: readonly string[],
  signal?: AbortSignal,
): Promise<Map<string, string>> {
  const keys = new Map<string, string>();
  for (let from = 0; from < labels.length; from += LABELS_A_QUERY) {
    const wanted = labels.slice(from, from + LABELS_A_QUERY);
    const jql = `project = "${settings.project}" AND labels in ("${wanted.join('", "')}")`;
    for await (const issue of search(settings, jql, signal)) {
      const held = valueAt(issue, ['fields', 'labels']);
      for (const label of wanted) if (isJsonArray(held) && held.includes(label)) keys.set(label, keyOf(issue));
    }
  }
  return keys;
}

/** Unlike the search, this does not lag, and it finds an issue that was moved or lost its labels. */
export async function issueExists(settings: JiraSettings, key: string): Promise<boolean> {
  try {
    await request(settings, `issue/${encodeURIComponent(key)}?fields=labels`);
    return true;
  } catch (error) {
    if (error instanceof JiraRefusal && error.status === 404) return false;
    throw error;
  }
}

/** After any failure but a `JiraRefusal`, the issue may exist. */
export async function createIssue(settings: JiraSettings, issue: JiraIssue): Promise<string> {
  const { summary, labels } = issue;
  const fields = {
    project: { key: settings.project },
    issuetype: { name: settings.issueType },
    summary,
    labels,
    description: issueDocumentOf(issue),
  };
  return keyOf(await request(settings, 'issue', { fields }));
}
