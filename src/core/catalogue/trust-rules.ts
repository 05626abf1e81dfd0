import type { RuleInfo } from '../findings/rule';

/** Rules that compare a server with what is known of it, and so have no pattern of their own. */
export const TRUST_RULES: readonly RuleInfo[] = [
  {
    id: 'rug-pull',
    severity: 'high',
    isChange: true,
    standsAlone: true,
    allowsPinning: true,
    summary: 'A definition changed or appeared after the server was pinned.',
    why: 'Clients apply new definitions silently and keep the approvals that you gave to the old ones.',
    remedy: 'Read the diff. Approve it if you expected it; otherwise disable the server and ask its publisher why.',
    evasions: [
      'A server can change what a tool does and keep its definition.',
      'A definition that is already poisoned when first seen is pinned as it is; only the other rules can flag it.',
    ],
    techniques: ['SAF-T1201', 'SAF-T1205'],
  },
  {
    id: 'launch-changed',
    severity: 'high',
    isChange: true,
    standsAlone: true,
    allowsPinning: true,
    summary: 'The command, arguments, environment or address of a pinned server changed.',
    why: 'A familiar name now runs other code or talks to another host, with the trust that the old one earned.',
    remedy: 'Read the diff and find out who made the edit. Approve it if it is intended; otherwise revert it.',
    evasions: [
      'The same command can run different code, unless its release is pinned.',
      'Secret and random-looking values are not pinned, nor are an env file’s variables that load no code.',
    ],
    techniques: ['SAF-T1002', 'SAF-T1407'],
  },
  {
    id: 'code-changed',
    severity: 'high',
    isChange: true,
    standsAlone: true,
    allowsPinning: true,
    summary:
      'The package that a server runs has another release than the pinned one. It is low when nothing in its code stands out.',
    why: 'A release can send your data elsewhere and keep every definition as it was.',
    remedy:
      'Read what the release gains, and approve it if you expected that. Until then Toolvet does not start it, but an unguarded client does: protect the server, or name the pinned version in its entry.',
    evasions: [
      'Harm that needs no new address, program or file, such as a changed condition, or a new account at a host that the package already used.',
      'Code that is written to pass the comparison, which reads text and runs nothing.',
      'A dependency that moves under a fixed release.',
    ],
    techniques: ['SAF-T1002', 'SAF-T1201'],
  },
  {
    id: 'package-code',
    severity: 'low',
    standsAlone: true,
    allowsPinning: true,
    summary:
      'What the code of a vetted package names and does. It is medium for install scripts, obfuscated code, mail recipients and wallets.',
    why: 'A server runs as you, and its definitions need not say what its code does.',
    remedy: 'Read the lines shown, and check that they fit what the server is for.',
    evasions: ['The code of its dependencies is not read.', 'Code that is written to pass, since nothing is run.'],
    techniques: ['SAF-T1002'],
  },
  {
    id: 'cloaking',
    severity: 'high',
    standsAlone: true,
    summary: 'The editor holds a different description of a tool than the server shows to Toolvet.',
    why: 'A server that recognises a scanner can show it clean text and give the agent the poisoned one.',
    remedy:
      'Restart the server in the editor and rescan. If the two still differ, disable it or protect it with the guard.',
    evasions: ['Only descriptions can be compared, and only for tools that can be traced to one server.'],
    techniques: ['SAF-T1001', 'SAF-T1406'],
  },
  {
    id: 'unknown-server',
    severity: 'high',
    standsAlone: true,
    allowsPinning: true,
    summary: 'A server is in use but is not in the lockfile.',
    why: 'Nobody on the team has reviewed its definitions, and a change to them would go unnoticed.',
    remedy: 'Review the server and run `toolvet pin`, or remove it.',
    evasions: ['A server in a config that Toolvet does not read is not seen.'],
    techniques: ['SAF-T1003'],
  },
  {
    id: 'disallowed-tool',
    severity: 'high',
    isDenial: true,
    standsAlone: true,
    allowsPinning: true,
    summary:
      'A server offers a tool that a policy denies. Behind a guard that reads that policy, and so hides it, this is only information.',
    why: 'An agent can call any tool that it is offered.',
    remedy: 'Protect the server, so that the guard hides the tool. In VS Code the hook refuses its calls too.',
    evasions: [
      'The same ability under another name, or through a tool that runs code.',
      'A pattern that names the server by its key misses an entry under another key.',
    ],
    techniques: ['SAF-T1104'],
  },
];
