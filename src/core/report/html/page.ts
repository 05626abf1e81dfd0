import type { Audit, Gap, ServerAudit } from '../../audit/audit';
import { plainName } from '../../encode/plain';
import { gapAdvice } from '../../listing/gap';
import { isWhole } from '../../listing/item';
import { auditTotals, severityCounts, unusedIgnoreSentence } from '../facts';
import { guardWords } from '../status';
import { flowPicture } from './flow';
import { badge, html, type Markup } from './markup';
import { serverSection } from './server';
import { STYLE } from './style';

function anchorOf(index: number): string {
  return `server-${index + 1}`;
}

function serverRow(server: ServerAudit, index: number): Markup {
  const { name, source, verdict, score, tools, listing, groups } = server;
  const isListed = tools > 0 || isWhole(listing);
  return html`<tr>
    <td>
      <a href="#${anchorOf(index)}"><bdi>${plainName(name)}</bdi></a>
      <div class="quiet"><bdi>${source}</bdi></div>
    </td>
    <td>${badge(verdict)}</td>
    <td data-label="risk">${score}</td>
    <td data-label="tools">${isListed ? tools : 'not listed'}</td>
    <td data-label="findings">${severityCounts(groups).join(', ') || (isListed ? 'none' : 'not checked')}</td>
    <td>${guardWords(server)}</td>
  </tr>`;
}

function gapMarkup(gap: Gap): Markup {
  const advice = gapAdvice(gap);
  return html`<div class="box">
    <h3>${badge('gap')} <bdi>${plainName(gap.server ?? gap.source)}</bdi></h3>
    <p>${gap.reason}</p>
    ${advice && html`<p><strong>What to do:</strong> ${advice}</p>`}
  </div>`;
}

/** One page with no script, and a policy that would stop one, or any request, if an encoder ever failed. `time` is ISO 8601, in UTC. */
export function htmlReport(audit: Audit, time: string): string {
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
          <p class="quiet">${time.slice(0, 10)} ${time.slice(11, 16)} UTC · ${auditTotals(audit).join(' · ')}</p>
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
                <th>Guard</th>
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
