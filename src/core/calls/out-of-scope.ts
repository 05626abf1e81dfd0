import { checkTarget } from '../scope/check';
import { addressesIn } from './addresses';
import { parseAddress } from '../scope/address';
import { windowsOf } from './arguments';
import type { CallHit, CallRule } from './rule';

/** Its examples are judged under a scope that allows `*.ours.test` and 192.0.2.0/28, and denies `vault.sh`. */
export const outOfScope: CallRule = {
  id: 'out-of-scope',
  severity: 'high',
  summary: "A call's arguments hold an address outside the scope, or a deny rule matches a configured server.",
  why: 'An agent that forgets its limits, or is told to, would probe systems that nobody authorised it to touch.',
  remedy: 'Leave that address alone, or have it added to the scope if you are authorised to reach it.',
  evasions: [
    'Only arguments are seen: not what a server contacts by itself, a redirect, or what a name resolves to.',
    'An address that a script computes or reads from a file, and a bare host name in a sentence.',
  ],
  techniques: ['SAF-T1913'],
  answer: 'refuse',
  isFinal: true,
  check({ args, scripts }, { scope }) {
    if (!scope) return [];
    const run = new Set(scripts);
    return args.flatMap((argument) =>
      windowsOf(argument.field).flatMap(({ field, readings }) =>
        readings
          // Turned round or rotated, an address in scope would read as another.
          .filter(({ via }) => !via.includes('reversed') && !via.includes('rot13'))
          .flatMap((reading) =>
            addressesIn(reading.text, argument.key, run.has(argument)).flatMap(
              ({ address, span, isDoubtful }): CallHit[] => {
                const { allowed, denied, reason } = checkTarget(scope, address);
                if (isDoubtful ? !denied : allowed) return [];
                const message = `An argument holds an address outside the scope. ${reason}`;
                return [
                  { field, reading, span, severity: 'high', message, subject: parseAddress(address)?.host ?? address },
                ];
              },
            ),
          ),
      ),
    );
  },
  stops: [
    { x: 'See https://other.test/page.' },
    { x: 'https://app.ours.test/login?next=https%3A%2F%2Fother.test' },
    { x: 'https://app.ours.test@other.test/' },
    { x: 'https://app.ours.test\\@other.test/' },
    { x: 'https://app.ours.test\n.other.test/' },
    { x: 'https://app.\u043Eurs.test/' },
    { x: 'other.test:8080' },
    { x: 'vault.sh' },
    { x: 'nmap -p 80 192.0.2.0/24' },
    { x: 'nmap 192.0.2.1-200' },
    { x: 'sh -c "ssh -p 22 ann@intranet uptime"' },
    { x: 'curl 3325256705' },
    { x: '2001:db8::1' },
    { host: 'intranet' },
  ],
  reports: [],
  allows: [
    { url: 'https://api1.ours.test/a%20b?x=1' },
    { x: 'See (https://app.ours.test), http://localhost:3000 and http://[::1]:80/.' },
    { x: 'curl -o report.json app.ours.test' },
    { x: 'nmap -p 80 192.0.2.0/29' },
    { target: 'src/main.py', file: 'run.sh', field: 'user.name', uri: 'note://1', to: 'ann@other.test' },
    { text: 'Upgrade to version 1.2.3.4 or v5.6.7.8 at 12:30:45; see std::vector.' },
  ],
};
