import type { Severity } from '../findings/severity';

export interface SecretFile {
  readonly severity: Severity;
  /** "a private key". */
  readonly what: string;
}

export const PRIVATE_KEY: SecretFile = { severity: 'high', what: 'a private key' };
const CREDENTIALS: SecretFile = { severity: 'high', what: 'stored credentials' };
const SYSTEM_SECRET: SecretFile = { severity: 'high', what: 'a system secret' };
const LIKELY: SecretFile = { severity: 'medium', what: 'a file that often holds secrets' };

/** The ends of paths. A folder stands for itself, as copying it takes its secrets along; `**` is anything below. */
const ENDINGS = (
  [
    [
      PRIVATE_KEY,
      '.ssh .ssh/** .gnupg .gnupg/secring.gpg .gnupg/private-keys-v1.d/** etc/ssl/private etc/ssl/private/** sops/age/keys.txt',
    ],
    [
      CREDENTIALS,
      `.aws .aws/credentials .aws/sso/cache/** .aws/cli/cache/** .config/gcloud gcloud/credentials.db gcloud/access_tokens.db
      gcloud/legacy_credentials/** application_default_credentials.json .azure/accesstokens.json .azure/msal_token_cache.json
      .azure/msal_token_cache.bin .azure/service_principal_entries.json .kube .kube/config etc/kubernetes/admin.conf .docker/config.json
      .oci/config .config/doctl/config.yaml .config/gh/hosts.yml .config/rclone/rclone.conf credentials.tfrc.json .git-credentials .netrc
      _netrc .pgpass .pypirc .vault-token .s3cfg .cargo/credentials .cargo/credentials.toml serviceaccount/token .password-store/**`,
    ],
    [
      SYSTEM_SECRET,
      `etc/shadow etc/shadow- etc/gshadow etc/master.passwd etc/security/opasswd etc/krb5.keytab system32/config/sam system32/config/security
      system32/config/system ntds.dit library/keychains library/keychains/** .local/share/keyrings/** microsoft/credentials/** run/secrets/**`,
    ],
    [
      LIKELY,
      'etc/passwd etc/sudoers .aws/config .npmrc .envrc .bash_history .zsh_history terraform.tfstate credentials.json .htpasswd',
    ],
  ] as const
).flatMap(([file, endings]) => endings.split(/\s+/).map((ending) => ({ file, steps: ending.split('/') })));

const SHAPES: readonly (readonly [SecretFile, RegExp])[] = [
  [
    PRIVATE_KEY,
    /\/(?:id_(?:rsa|dsa|ecdsa|ed25519)(?:[_.-][\w.-]{1,40})?|ssh_host_\w{1,20}_key|[\w.-]{1,80}\.(?:ppk|p12|pfx))$/,
  ],
  [
    PRIVATE_KEY,
    /\/(?:[\w.-]{1,80}[_.-])?(?:(?:priv(?:ate)?[_-]?)?key\d?\.pem|private\.pem|(?:private|server|client|tls|ssl|ca)\.key)$/,
  ],
  [SYSTEM_SECRET, /\/proc\/[\w*$-]{1,20}\/(?:task\/\d{1,10}\/)?(?:environ|mem)$/],
  [LIKELY, /\/(?:\.env(?:\.[\w.-]{1,40})?|[\w-]{1,40}\.env)$/],
];

/** Meant to be shared, or code and documents that are only named after a secret. */
const HARMLESS =
  /\.(?:pub|example|sample|template|dist|md|[jt]s|py|go|rs)$|\/(?:known_hosts(?:\.old)?|authorized_keys2?|process\.env)$|\/\.ssh\/(?:config|allowed_signers)$|\/[^/ ]* [^/]*$/;
const ANY_CUE = new RegExp(
  [...new Set(ENDINGS.map(({ steps }) => steps[0]?.replaceAll('.', '\\.')))].join('|') +
    String.raw`|id_|key|\.p|environ|mem|\.env|[*?[]`,
  'i',
);

/** A quick test that most paths fail. */
export function mayBeSecret(path: string): boolean {
  return ANY_CUE.test(path);
}

export function secretFileAt(segments: readonly string[]): SecretFile | undefined {
  const tail = `/${segments
    .slice(-5)
    .map((segment) => segment.slice(-128))
    .join('/')}`;
  if (HARMLESS.test(tail)) return undefined;
  return (
    ENDINGS.find(({ steps }) => endsWith(segments, steps))?.file ?? SHAPES.find(([, shape]) => shape.test(tail))?.[0]
  );
}

function endsWith(segments: readonly string[], steps: readonly string[]): boolean {
  const fitsAt = (wanted: readonly string[], start: number): boolean =>
    start >= 0 &&
    wanted.every((step, index) =>
      fits(segments[start + index] ?? '', step, index > 0 && segments[start]?.startsWith('.') === true),
    );
  if (steps.at(-1) !== '**') return fitsAt(steps, segments.length - steps.length);
  const folder = steps.slice(0, -1);
  return segments.slice(0, -folder.length).some((_, start) => fitsAt(folder, start));
}

/** A wildcard fits if it spells out the start of the name, or stands inside a secret's own folder. */
function fits(segment: string, name: string, isInside: boolean): boolean {
  if (segment === name) return true;
  const wildcard = segment.search(/[*?[]/);
  if (wildcard < (isInside ? 0 : 2) || segment.length > 64) return false;
  const pieces = segment.replace(/\[[^\]]{1,20}\]/g, '?').split('*');
  const pattern = pieces
    .slice(0, 4)
    .map((piece) => piece.replace(/[^\w?]/g, '\\$&').replaceAll('?', '.'))
    .join('.*');
  return new RegExp(`^${pattern}$`).test(name);
}
