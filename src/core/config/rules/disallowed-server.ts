import type { ConfigRule } from './rule';

export const disallowedServer: ConfigRule = {
  id: 'disallowed-server',
  severity: 'high',
  standsAlone: true,
  isDenial: true,
  summary: 'A policy does not allow the server, or a guard hides it from a client’s own list of denied servers.',
  why: 'Toolvet does not start it, but its client still may.',
  remedy: 'Remove the entry, or ask your administrator to allow the server.',
  evasions: [
    'A command or URL that comes from an input.',
    'A script or a copy of a package hides it from a deny list. An allow list catches both.',
    'A project’s .npmrc or uv.toml can point an allowed name at another registry.',
    'On the command line, a client’s list that Windows or macOS delivers as a policy.',
  ],
  techniques: ['SAF-T1003'],
  check: ({ guard, barred, written }) =>
    guard && barred !== undefined
      ? [
          {
            path: written.words[0]?.path ?? [],
            message: `${barred} denies this server, and the guard hides it from that list.`,
          },
        ]
      : [],
  flags: [],
  allows: [],
};
