import type { ServerAudit } from '../../audit/audit';
import { plainName } from '../../encode/plain';
import { ruleInfo } from '../../findings/catalogue';
import { describePlace } from '../../findings/describe';
import { evidenceOf } from '../../findings/evidence';
import { atLeast } from '../../findings/severity';
import type { Story } from '../../findings/story';
import { pointerOf } from '../../json';
import { counted } from '../../phrases';
import type { Change } from '../../pins/compare';
import { changedFields, wordDiff, type DiffPart } from '../../pins/difference';
import { serverFacts, storiesWithChanges } from '../facts';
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

function evidenceMarkup(story: Story): Markup {
  const { before, match, after, decoded } = evidenceOf(story);
  return html`${match !== '' && html`<pre>${whole(before)}<mark>${whole(match)}</mark>${whole(after)}</pre>`}
  ${decoded !== undefined && html`<pre><span class="quiet">decoded</span> ${whole(decoded)}</pre>`}`;
}

function storyMarkup(story: Story, change: Change | undefined): Markup {
  const { why, remedy } = ruleInfo(story.rule);
  const place = describePlace(change ? { ...story, path: [] } : story);
  const advice =
    atLeast(story.severity, 'medium') &&
    html`<p class="quiet">${why}</p>
      <p><strong>What to do:</strong> ${remedy}</p>`;
  return html`<article>
    <h3>${badge(story.severity)} <bdi>${place}</bdi> <span class="quiet">${story.rules.join(', ')}</span></h3>
    <p>${story.message}</p>
    ${change ? diffMarkup(change) : evidenceMarkup(story)}${advice}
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
    ${storiesWithChanges(server).map(({ story, change }) => storyMarkup(story, change))}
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
