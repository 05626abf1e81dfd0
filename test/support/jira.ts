import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

export const JIRA_LOGIN = { email: 'user@example.test', token: 'stand-in-token' };

type Fault = 'limit' | 'long-limit' | 'outage' | 'lose-reply' | 'refuse' | 'redirect';
interface Fields {
  summary: string;
  labels: string[];
  description: { type: string; content: { type: string; content: { text: string }[] }[] };
}

/** A loopback stand-in for Jira Cloud, with its documented limits. Its search gives one issue a page.
 * `base` is the path before its API. */
export async function jiraStandIn(base = '') {
  const state = {
    issues: [] as Fields[],
    searchLags: false,
    createFaults: [] as Fault[],
    requests: [] as string[],
    deleted: [] as string[],
    /** It answers a wrong login as it would a stranger. */
    allowsStrangers: false,
  };
  const server = createServer(async (request, response) => {
    const send = (status: number, body: object, headers = {}) =>
      response.writeHead(status, headers).end(JSON.stringify(body));
    const body = (await json(request).catch(() => ({}))) as { jql: string; nextPageToken?: string; fields: Fields };
    state.requests.push(request.url!);
    if (request.headers.authorization !== `Basic ${btoa(`${JIRA_LOGIN.email}:${JIRA_LOGIN.token}`)}`)
      return state.allowsStrangers
        ? send(200, { issues: [] }, { 'x-seraph-loginreason': 'AUTHENTICATED_FAILED' })
        : send(401, {});
    const all = state.issues
      .map(({ labels }, index) => ({ key: `SEC-${index + 1}`, fields: { labels } }))
      .filter(({ key }) => !state.deleted.includes(key));
    if (request.method === 'GET') {
      const issue = all.find(({ key }) => request.url === `${base}/rest/api/3/issue/${key}?fields=labels`);
      return issue
        ? send(200, issue)
        : send(404, { errorMessages: ['Issue does not exist or you do not have permission to see it.'] });
    }
    if (request.url === `${base}/rest/api/3/search/jql`) {
      const found = state.searchLags
        ? []
        : all.filter(({ fields }) => fields.labels.some((label) => body.jql.includes(`"${label}"`)));
      const at = Number(body.nextPageToken ?? 0);
      return send(200, {
        issues: found.slice(at, at + 1),
        ...(at + 1 < found.length ? { nextPageToken: String(at + 1) } : { isLast: true }),
      });
    }
    if (request.url !== `${base}/rest/api/3/issue`) return send(410, {});
    const { summary, labels, description } = body.fields;
    const fault = state.createFaults.shift();
    const isValid =
      summary.length <= 255 &&
      !summary.includes('\n') &&
      description.type === 'doc' &&
      labels.every((label) => /^\S{1,255}$/.test(label));
    if (fault === 'limit') return send(429, {}, { 'retry-after': '0' });
    if (fault === 'long-limit') return send(429, {}, { 'retry-after': '50' });
    if (fault === 'outage') return send(503, {});
    if (fault === 'redirect') return send(307, {}, { location: '/elsewhere' });
    if (fault === 'refuse' || !isValid)
      return send(400, { errorMessages: [], errors: { issuetype: 'Specify a valid issue type.' } });
    state.issues.push(body.fields);
    return fault === 'lose-reply' ? request.socket.destroy() : send(201, { key: `SEC-${state.issues.length}` });
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return Object.assign(state, { site: `http://127.0.0.1:${(server.address() as AddressInfo).port}${base}` });
}
