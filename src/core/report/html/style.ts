import { Markup } from './markup';

const LIGHT = `color-scheme: light; --page: #fff; --card: #f6f7f9; --line: #d3d7dd; --text: #1c2128; --quiet: #57606a;
  --red: #b3261e; --amber: #8a5a00; --violet: #6f42c1; --green: #1a7236; --blue: #0b5cad; --mark: #ffe2a8; --added: #ccf2d6; --removed: #ffd7d5;`;
const DARK = `color-scheme: dark; --page: #15181d; --card: #1e232a; --line: #39414b; --text: #e3e7ec; --quiet: #9aa4b0;
  --red: #ff8a80; --amber: #e8b84a; --violet: #c3a6ff; --green: #6fd58b; --blue: #7db8ff; --mark: #5c4410; --added: #17472a; --removed: #5c2321;`;

/** The editor marks the body with its own theme, which may differ from the system's. */
export const STYLE = new Markup(`
body, body.vscode-light, body.vscode-high-contrast-light { ${LIGHT} }
@media (prefers-color-scheme: dark) { body { ${DARK} } }
body.vscode-dark, body.vscode-high-contrast:not(.vscode-high-contrast-light) { ${DARK} }
body { margin: 0; background: var(--page); color: var(--text); font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
main { max-width: 62rem; margin: auto; padding: 1.5rem 1.25rem 4rem; }
h1 { margin: 0; font-size: 1.6rem; }
h2 { margin: 2.2rem 0 .6rem; font-size: 1.2rem; }
h3, h4 { margin: 0; font-size: 1rem; }
p { margin: .35rem 0; }
a { color: inherit; }
.quiet { color: var(--quiet); font-weight: normal; font-size: .9rem; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: .4rem .8rem .4rem 0; border-bottom: 1px solid var(--line); text-align: left; }
th, td + td { white-space: nowrap; }
dl { display: grid; grid-template-columns: max-content 1fr; gap: .15rem 1rem; margin: .4rem 0; }
dt { grid-column: 1; color: var(--quiet); }
dd { grid-column: 2; margin: 0; }
.badge { display: inline-block; padding: 0 .55em; border: 1px solid; border-radius: 1em; font-size: .8rem; font-weight: 600; white-space: nowrap; }
.block, .critical, .high { color: var(--red); }
.review, .medium { color: var(--amber); }
.unknown, .gap { color: var(--violet); }
.ok { color: var(--green); }
.low { color: var(--blue); }
.info, .ignored { color: var(--quiet); }
article, .box { margin: .6rem 0; padding: .7rem .9rem; border: 1px solid var(--line); border-radius: 6px; background: var(--card); }
pre { margin: .5rem 0; padding: .5rem .7rem; border-left: 3px solid var(--line); background: var(--page); font: .85rem/1.5 ui-monospace, monospace; white-space: pre-wrap; }
bdi, pre { overflow: hidden; }
mark { background: var(--mark); color: inherit; text-decoration: underline; }
ins { background: var(--added); }
del { background: var(--removed); }
summary { cursor: pointer; }
.flow { display: grid; grid-template-columns: 1fr 13rem 1fr; grid-template-rows: 1fr 1fr; align-items: center; margin: 0; }
.flow .box { grid-column: 1; }
.flow svg { grid-area: 1 / 2 / 3; width: 100%; fill: none; stroke: var(--quiet); stroke-width: 2; }
.flow text { fill: var(--text); stroke: none; font-weight: 600; text-anchor: middle; }
.flow .out { grid-area: 1 / 3 / 3; }
.flow ul { margin: .3rem 0 0; padding-left: 1.1rem; }
@media (max-width: 44rem) {
  .flow, dl, table, tbody { display: block; }
  .flow svg, thead { display: none; }
  dd { margin-left: 1rem; }
  tr { display: flex; flex-wrap: wrap; padding: .4rem 0; border-bottom: 1px solid var(--line); }
  td, td + td { padding: .1rem .9rem .1rem 0; border: 0; white-space: normal; }
  td:first-child { width: 100%; }
  td[data-label]::before { content: attr(data-label) ": "; color: var(--quiet); }
}
`);
