import type { ConfigRule } from './rule';

export const disallowedServer: ConfigRule = {
  id: 'disallowed-server',
  severity: 'high',
  standsAlone: true,
  summary: 'A guard starts a server that an administrator’s list denies.',
  why: 'The client compares its list with the guard’s command, so it starts the server all the same.',
  remedy: 'Remove the entry, or ask your administrator to allow the server.',
  evasions: [
    'A command or URL that comes from an input.',
    'Any other wrapper or bridge hides a server from such a list too.',
    'On the command line, a list that Windows or macOS delivers as a policy.',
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
