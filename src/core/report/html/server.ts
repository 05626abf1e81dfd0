import type { ServerAudit } from '../../audit/audit';
import { ruleInfo } from '../../catalogue/catalogue';
import { evidenceOf } from '../../catalogue/evidence';
import { describeGroupPlace, type FindingGroup } from '../../catalogue/passages';
import { plainName } from '../../encode/plain';
import { namesOf } from '../../findings/describe';
import { atLeast } from '../../findings/severity';
import { counted } from '../../phrases';
import { capabilityCounts, refusalSentence, sectionsOf, serverFacts, tallyOf } from '../facts';
import { statusWords } from '../status';
import { badge, html, whole, type Markup } from './markup';
import { diffsMarkup, summaryMarkup } from './review';

function evidenceMarkup(group: FindingGroup): Markup {
  const { before, match, after, decoded } = evidenceOf(group);
  return html`${match !== '' && html`<pre>${whole(before)}<mark>${whole(match)}</mark>${whole(after)}</pre>`}
  ${decoded !== undefined && html`<pre><span class="quiet">decoded</span> ${whole(decoded)}</pre>`}`;
}

function findingMarkup(group: FindingGroup): Markup {
  const { why, remedy } = ruleInfo(group.rule);
  const advice =
    atLeast(group.severity, 'medium') &&
    html`<p class="quiet">${why}</p>
      <p><strong>What to do:</strong> ${remedy}</p>`;
  return html`<article>
    <h3>
      ${badge(group.severity)} <bdi>${describeGroupPlace(group)}</bdi>
      <span class="quiet">${group.rules.join(', ')}</span>
    </h3>
    <p>${group.message} ${tallyOf(group)}</p>
    ${evidenceMarkup(group)}${advice}
  </article>`;
}

function capabilitiesMarkup({ listing }: ServerAudit): Markup | false {
  const rows = capabilityCounts(listing?.items ?? []).map(
    ({ words, tools }) =>
      html`<dt>${words}</dt>
        <dd><bdi>${namesOf(tools)}</bdi></dd>`,
  );
  return (
    rows.length > 0 &&
    html`<div class="box">
      <h3>What its tools say they can do</h3>
      <dl>${rows}</dl>
    </div>`
  );
}

export function serverSection(server: ServerAudit, anchor: string): Markup {
  const { name, verdict, ignored, listing } = server;
  const { serious, review, minor } = sectionsOf(server);
  const ignores = ignored.map(
    (group) =>
      html`<li>
        <bdi>${describeGroupPlace(group)}</bdi> (${group.rules.join(', ')}, ${group.severity}): ${group.ignore.reason}
      </li>`,
  );
  const unread = listing?.unread?.join(', ');
  return html`<section id="${anchor}">
    <h2><bdi>${plainName(name)}</bdi> ${badge(verdict)}</h2>
    <p class="quiet">${statusWords(server)} · ${serverFacts(server)}${unread && ` · not read: ${unread}`}</p>
    ${summaryMarkup(review)} ${serious.map(findingMarkup)} ${diffsMarkup(review)} ${minor.map(findingMarkup)}
    ${server.refusals?.map((refusal) => html`<p>${badge('stopped')} ${refusalSentence(refusal)}</p>`)}
    ${capabilitiesMarkup(server)}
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
