import type { Severity } from '../../findings/severity';
import type { Command } from '../commands';
import { containerRun } from '../containers';
import type { NamedWord } from '../entry';
import { hitOn, type EntryHit } from './rule';

type Risk = readonly [pattern: RegExp, gift: string, severity: Severity];

/** Matched against `option=value`. */
const OPTIONS: readonly Risk[] = [
  [/^--privileged=(?!false)/, 'every privilege of the host', 'high'],
  [/^--cap-add=(?:cap_)?(?:all|sys_admin|sys_module)$/i, 'a capability that lets it out', 'high'],
  [/^--use-api-socket=(?!false)/, 'the container engine’s socket, and so the host', 'high'],
  [/^--pid=host$/, 'the host’s processes', 'medium'],
  [/^--security-opt=(?:seccomp|apparmor)[=:]unconfined$/, 'a way round its confinement', 'medium'],
];

/** Matched against a mount's source, with no slash at its end. */
const SOURCES: readonly Risk[] = [
  [/^(?:|[a-z]:|\/(?:mnt\/)?c)$/i, 'the host’s whole file system', 'high'],
  [
    /(?:docker(?:\.raw)?|podman|containerd)\.sock(?:\.raw)?$|\/pipe\/docker_engine$|^(?:\/var)?\/run$/,
    'the container engine’s socket, and so the host',
    'high',
  ],
  [/^\/(?:etc|proc|dev|root|home|Users)$/, 'a system folder of the host', 'medium'],
  [
    /^(?:~|\$HOME|\$?\{(?:userHome|(?:env:)?(?:HOME|USERPROFILE))\}|(?:\/home|(?:[a-z]:)?\/Users)\/[^/]+)(?:\/\.ssh)?$/i,
    'the user’s SSH keys',
    'medium',
  ],
];

export function containerRisks(command: Command): EntryHit[] {
  return (containerRun(command)?.options ?? []).flatMap((option) => {
    const source = mountSource(option);
    const [risks, subject] =
      source === undefined ? [OPTIONS, `${option.name}=${option.text}`] : [SOURCES, normalised(source)];
    return risks
      .filter(([pattern]) => pattern.test(subject))
      .map(([, gift, severity]) => hitOn(option, `The container is given ${gift}.`, severity));
  });
}

function mountSource({ name, text }: NamedWord): string | undefined {
  if (name === '--mount') return /(?:^|,)(?:src|source)=([^,]+)/.exec(text)?.[1];
  if (name !== '--volume' && !/^-[dit]*v$/.test(name)) return undefined;
  // The colon of a drive or of `${env:X}` does not end the source.
  return /^(?:[a-z]:(?=\\|\/[^:]*:)|\$?\{[^}]*\}|[^:])[^:]*(?=:)/i.exec(text)?.[0];
}

function normalised(source: string): string {
  const [root = '', ...rest] = source.split(/[/\\]/);
  const steps: string[] = [];
  for (const step of rest) {
    if (step === '..') steps.pop();
    else if (step !== '' && step !== '.') steps.push(step);
  }
  return [root, ...steps].join('/');
}
