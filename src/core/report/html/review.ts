import { ruleInfo } from '../../catalogue/catalogue';
import { groupBy } from '../../collections';
import { plainText } from '../../encode/plain';
import { pointerOf } from '../../json';
import { wordDiff, type DiffPart, type FieldChange } from '../../trust/difference';
import type { Review } from '../review';
import { entryTitle, reviewTitle, sharedEditTitle, sharedNote, summaryWords } from '../review-words';
import { badge, html, whole, type Markup } from './markup';

function partMarkup({ is, text }: DiffPart): Markup {
  if (is === 'same') return whole(text);
  return is === 'added' ? html`<ins>${whole(text)}</ins>` : html`<del>${whole(text)}</del>`;
}

function diffMarkup(field: FieldChange): Markup {
  return html`<pre><span class="quiet">${pointerOf(field.path)}</span> ${wordDiff(field).map(partMarkup)}</pre>`;
}

function uncut(hostile: string): Markup {
  return html`<bdi>${whole(plainText(hostile, Infinity))}</bdi>`;
}

export function summaryMarkup({ summary, entries }: Review): Markup | false {
  const topics = [...groupBy(summary, ({ topic }) => topic)].map(
    ([topic, lines]) =>
      html`<dt>${topic}</dt>
        ${lines.map((line) => html`<dd>${summaryWords(line)}</dd>`)}`,
  );
  const rules = [...new Set(entries.map(({ group }) => group.rule))];
  return (
    entries.length > 0 &&
    html`<div class="box">
      <h3>${reviewTitle(entries.flatMap(({ changes }) => changes))}</h3>
      <dl>${topics}</dl>
      ${rules.map((rule) => html`<p><strong>What to do:</strong> ${ruleInfo(rule).remedy}</p>`)}
    </div>`
  );
}

export function diffsMarkup({ entries, sharedEdits }: Review): Markup[] {
  return [
    ...entries.map(
      (entry) =>
        html`<article>
          <h3>
            ${badge(entry.group.severity)} ${uncut(entryTitle(entry))}
            <span class="quiet">${entry.group.rule}${sharedNote(entry)}</span>
          </h3>
          ${entry.own.map(diffMarkup)}
        </article>`,
    ),
    ...sharedEdits.map(
      (edit) =>
        html`<div class="box">
          <p>${uncut(sharedEditTitle(edit))}</p>
          ${diffMarkup(edit.field)}
        </div>`,
    ),
  ];
}
