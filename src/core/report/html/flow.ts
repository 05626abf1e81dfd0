import type { ServerAudit } from '../../audit/audit';
import { plainName } from '../../encode/plain';
import { capabilitiesOf, type Capability } from '../../capabilities/capabilities';
import { html, type Markup } from './markup';

const TOOLS_NAMED = 3;
const SERVERS_NAMED = 12;

const ARROWS = html`<svg
  viewBox="0 0 208 160"
  role="img"
  aria-label="The first two flow into the agent, and the agent into the third"
>
  <path d="M2 30C36 30 30 66 66 68m-9-7 9 7-10 5M2 130C36 130 30 94 66 92m-9 7 9-7-10-5M142 80h62m-9-6 9 6-9 6" />
  <circle cx="104" cy="80" r="35" />
  <text x="104" y="85">Agent</text>
</svg>`;

function holdersOf(servers: readonly ServerAudit[], capability: Capability): Markup[] {
  return servers.flatMap(({ name, listing }) => {
    const tools = listing?.items.filter((item) => capabilitiesOf(item).includes(capability)) ?? [];
    if (tools.length === 0) return [];
    const named = tools
      .slice(0, TOOLS_NAMED)
      .map((tool, index) => html`${index > 0 && ', '}<bdi>${plainName(tool.name)}</bdi>`);
    const more = tools.length > TOOLS_NAMED && ` and ${tools.length - TOOLS_NAMED} more`;
    return html`<li><bdi>${plainName(name)}</bdi> <span class="quiet">${named}${more}</span></li>`;
  });
}

function box(title: string, holders: readonly Markup[], side = ''): Markup {
  const more =
    holders.length > SERVERS_NAMED && html`<li class="quiet">and ${holders.length - SERVERS_NAMED} more servers</li>`;
  const list =
    holders.length > 0
      ? html`<ul>
          ${holders.slice(0, SERVERS_NAMED)}${more}
        </ul>`
      : html`<p class="quiet">None found.</p>`;
  return html`<div class="box ${side}">
    <h3>${title}</h3>
    ${list}
  </div>`;
}

/** Which servers could together let a stranger's text order private data to be sent out. */
export function flowPicture(servers: readonly ServerAudit[]): Markup {
  return html`<h2>Where data can flow</h2>
    <p class="quiet">
      With all three, text from a stranger can order the agent to send private data out. Judged from what listed tools
      say of themselves.
    </p>
    <figure class="flow">
      ${box('Takes in untrusted content', holdersOf(servers, 'reads-untrusted'))}
      ${box('Reads private data', holdersOf(servers, 'reads-private'))} ${ARROWS}
      ${box('Sends data out', holdersOf(servers, 'sends'), 'out')}
    </figure>`;
}
