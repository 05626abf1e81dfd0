import type { ServerAudit } from '../../audit/audit';
import { ruleInfo } from '../../catalogue/catalogue';
import { evidenceOf } from '../../catalogue/evidence';
import type { FindingGroup } from '../../catalogue/passages';
import { plainName } from '../../encode/plain';
import { describePlace } from '../../findings/describe';
import { atLeast } from '../../findings/severity';
import { pointerOf } from '../../json';
import { counted } from '../../phrases';
import type { Change } from '../../trust/compare';
import { changedFields, wordDiff, type DiffPart } from '../../trust/difference';
import { groupsWithChanges, serverFacts } from '../facts';
import { html, whole, type Markup } from './markup';

export function badge(word: string): Markup {
  return html`<span class="badge ${word}">${word}</span>`;
}

function partMarkup({ is, text }: DiffPart): Markup {
  if (is === 'same') return whole(text);
  return is === 'added' ? html`<ins>${whole(text)}</ins>` : html`<del>${whole(text)}</del>`;
}

function diffMarkup(change: Change): Markup[] {
  return changedFields(change).map(
    (field) => html`<pre><span class="quiet">${pointerOf(field.path)}</span> ${wordDiff(field).map(partMarkup)}</pre>`,
  );
}

function evidenceMarkup(group: FindingGroup): Markup {
  const { before, match, after, decoded } = evidenceOf(group);
  return html`${match !== '' && html`<pre>${whole(before)}<mark>${whole(match)}</mark>${whole(after)}</pre>`}
  ${decoded !== undefined && html`<pre><span class="quiet">decoded</span> ${whole(decoded)}</pre>`}`;
}

function storyMarkup(group: FindingGroup, change: Change | undefined): Markup {
  const { why, remedy } = ruleInfo(group.rule);
  const place = describePlace(change ? { ...group, path: [] } : group);
  const advice =
    atLeast(group.severity, 'medium') &&
    html`<p class="quiet">${why}</p>
      <p><strong>What to do:</strong> ${remedy}</p>`;
  return html`<article>
    <h3>${badge(group.severity)} <bdi>${place}</bdi> <span class="quiet">${group.rules.join(', ')}</span></h3>
    <p>${group.message}</p>
    ${change ? diffMarkup(change) : evidenceMarkup(group)}${advice}
  </article>`;
}

export function serverSection(server: ServerAudit, anchor: string): Markup {
  const { name, verdict, ignored, findings } = server;
  const ignores = ignored.map(
    (finding) =>
      html`<li>
        <bdi>${describePlace(finding)}</bdi> (${finding.rule}, ${finding.severity}): ${finding.ignore.reason}
      </li>`,
  );
  return html`<section id="${anchor}">
    <h2><bdi>${plainName(name)}</bdi> ${badge(verdict)}</h2>
    <p class="quiet">${serverFacts(server)}${findings.length === 0 && verdict === 'ok' && ' · no findings'}</p>
    ${groupsWithChanges(server).map(({ group, change }) => storyMarkup(group, change))}
    ${
      ignored.length > 0 &&
      html`<details>
        <summary>${counted(ignored.length, 'ignored finding')}</summary>
        <ul>
          ${ignores}
        </ul>
      </details>`
    }
  </section>`;
}
