import type { Audit, Gap, ServerAudit } from '../../audit/audit';
import { plainName } from '../../encode/plain';
import { auditTotals, severityCounts, unusedIgnoreSentence } from '../facts';
import { flowPicture } from './flow';
import { html, type Markup } from './markup';
import { badge, serverSection } from './server';
import { STYLE } from './style';

function anchorOf(index: number): string {
  return `server-${index + 1}`;
}

function serverRow(server: ServerAudit, index: number): Markup {
  return html`<tr>
    <td>
      <a href="#${anchorOf(index)}"><bdi>${plainName(server.name)}</bdi></a>
    </td>
    <td>${badge(server.verdict)}</td>
    <td class="figure">${server.score}</td>
    <td class="figure">${server.listing ? server.tools : 'not listed'}</td>
    <td>${severityCounts(server.findings).join(', ') || 'none'}</td>
    <td class="quiet"><bdi>${server.source}</bdi></td>
  </tr>`;
}

function gapMarkup({ server, source, reason }: Gap): Markup {
  return html`<article>
    <h3>${badge('gap')} <bdi>${plainName(server ?? source)}</bdi></h3>
    <p>${reason}</p>
  </article>`;
}

/** One page with no script, and a policy that would stop one, or any request, if an encoder ever failed. */
export function htmlReport(audit: Audit): string {
  const { servers, gaps, unusedIgnores, excluded = [] } = audit;
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta
          http-equiv="Content-Security-Policy"
          content="default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'"
        />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>Toolvet report</title>
        <style>
          ${STYLE}
        </style>
      </head>
      <body>
        <main>
          <h1>Toolvet report</h1>
          <p class="quiet">${auditTotals(audit).join(' · ')}</p>
          ${
            gaps.length > 0 &&
            html`<h2>Could not be checked</h2>
              ${gaps.map(gapMarkup)}`
          }
          <h2>Servers by risk</h2>
          <table>
            <thead>
              <tr>
                <th>Server</th>
                <th>Verdict</th>
                <th>Risk</th>
                <th>Tools</th>
                <th>Findings</th>
                <th>Source</th>
              </tr>
            </thead>
            <tbody>
              ${servers.map(serverRow)}
            </tbody>
          </table>
          ${flowPicture(servers)} ${servers.map((server, index) => serverSection(server, anchorOf(index)))}
          ${
            unusedIgnores.length > 0 &&
            html`<h2>Unused ignores</h2>
              <ul>
                ${unusedIgnores.map((unused) => html`<li>${unusedIgnoreSentence(unused)}</li>`)}
              </ul>`
          }
          ${
            excluded.length > 0 &&
            html`<h2>Excluded by toolvet.json</h2>
              <ul>
                ${excluded.map((source) => html`<li>${source}</li>`)}
              </ul>`
          }
        </main>
      </body>
    </html> `.source;
}
