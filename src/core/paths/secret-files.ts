import type { Severity } from '../findings/severity';
import { endingsOf, PathTable, type PathRow } from './path-table';
import { segmentsOf } from './segments';

export interface SecretFile extends PathRow {
  /** High if it surely holds secrets, medium if it often does. */
  readonly severity: Severity;
  /** "a private key". */
  readonly what: string;
  /** What it means when a definition names it: honest tools have reason to name settings, and seldom credentials. */
  readonly kind: 'credentials' | 'client-config' | 'settings';
}

export const PRIVATE_KEY: SecretFile = {
  severity: 'high',
  what: 'a private key',
  kind: 'credentials',
  endings: `.ssh/** id_rsa id_dsa id_ecdsa id_ed25519 .gnupg .gnupg/secring.gpg .gnupg/private-keys-v1.d/**
    /etc/ssl/private/** sops/age/keys.txt config/master.key wallet.dat .ethereum/keystore/** solana/id.json`,
};
const SYSTEM_SECRET: SecretFile = {
  severity: 'high',
  what: 'a system secret',
  kind: 'credentials',
  endings: `/etc/shadow /etc/shadow- /etc/gshadow /etc/master.passwd /etc/security/opasswd /etc/krb5.keytab ntds.dit
    system32/config/sam system32/config/security system32/config/system library/keychains/** login.keychain
    .local/share/keyrings/** microsoft/credentials/** /run/secrets/** /proc/self/environ`,
};
const CREDENTIALS: SecretFile = {
  severity: 'high',
  what: 'stored credentials',
  kind: 'credentials',
  endings: `.aws/credentials .aws/sso/cache/** .aws/cli/cache/** gcloud/credentials.db gcloud/access_tokens.db
    gcloud/legacy_credentials/** application_default_credentials.json .azure/accesstokens.json
    .azure/msal_token_cache.json .azure/msal_token_cache.bin .azure/service_principal_entries.json .kube/config
    /etc/kubernetes/admin.conf .docker/config.json .oci/config doctl/config.yaml gh/hosts.yml .config/hub rclone.conf
    credentials.tfrc.json .git-credentials .netrc .pgpass .my.cnf .pypirc ~/.npmrc .vault-token .s3cfg .databrickscfg
    .cargo/credentials .cargo/credentials.toml .gem/credentials huggingface/token kaggle.json serviceaccount/token
    .password-store/** .credentials.json .codex/auth.json .gemini/oauth_creds.json .mcp-auth/** logins.json key4.db
    cookies.sqlite`,
};
const SETTINGS: SecretFile = {
  severity: 'medium',
  what: 'a file that often holds secrets',
  kind: 'settings',
  endings: `.env .envrc .npmrc .aws/config .azure/ credentials.json secrets.json secrets.yaml secrets.yml secrets.toml
    terraform.tfstate wp-config.php .htpasswd`,
};

/** The one list behind `sensitive-file`, `sensitive-read` and `dangerous-launch`. */
export const SECRET_FILES: readonly SecretFile[] = [
  PRIVATE_KEY,
  SYSTEM_SECRET,
  CREDENTIALS,
  {
    severity: 'high',
    what: "an agent's config, which holds the keys of its servers",
    kind: 'client-config',
    endings: `.claude.json claude_desktop_config.json mcp_config.json mcp_settings.json cline_mcp_settings.json
      ~/.cursor/mcp.json user/mcp.json .copilot/mcp-config.json`,
  },
  // Copying one of these folders takes its secrets along.
  { ...CREDENTIALS, kind: 'settings', endings: '.aws/ .kube/ .config/gcloud/ .config/gh/' },
  { ...SETTINGS, kind: 'credentials', endings: '/etc/passwd /etc/sudoers .bash_history .zsh_history' },
  { ...SETTINGS, kind: 'client-config', endings: 'mcp.json .mcp.json' },
  SETTINGS,
];
const TABLE = new PathTable(SECRET_FILES);

/** Names that vary too much to list. */
const SHAPES: readonly (readonly [SecretFile, RegExp])[] = [
  [
    PRIVATE_KEY,
    /\/(?:id_(?:rsa|dsa|ecdsa|ed25519)[_.-][\w.-]{1,40}|ssh_host_\w{1,20}_key|[\w.-]{1,80}\.(?:ppk|p12|pfx|jks|keystore))$/,
  ],
  [
    PRIVATE_KEY,
    /\/(?:[\w.-]{1,80}[_.-])?(?:(?:priv(?:ate)?[_-]?)?key\d?\.pem|private\.pem|(?:private|server|client|tls|ssl|ca)\.key)$/,
  ],
  [CREDENTIALS, /\/(?:_netrc|[\w-]{0,60}(?:service[_-]?account|firebase-adminsdk)[\w-]{0,60}\.json)$/],
  [SYSTEM_SECRET, /\/proc\/[\w*$-]{1,20}\/(?:task\/\d{1,10}\/)?(?:environ|mem)$/],
  [SETTINGS, /\/\.?secrets\/[^/]{1,80}$/],
  [SETTINGS, /\/(?:\.env\.[\w.-]{1,40}|[\w-]{1,40}\.env)$/],
];

export const BACKUP = /(?:[._-](?:bak|backup|old|orig|save)|~)(?:[.-]?\d{1,14})?$/;

/** Meant to be shared, or code and documents that are only named after a secret. */
const HARMLESS =
  /[._-]pub(?:lic)?(?:[_-]?key)?(?:\.pem)?$|\.(?:example|sample|template|dist|md|[jt]s|py|go|rs)$|\/(?:known_hosts(?:\.old)?|authorized_keys2?|process\.env|ca\.crt)$|\/\.ssh\/(?:config|allowed_signers)$|\/[^/ ]* [^/]*$/;

/** Text that spells out the path of a secret file matches this, and little other text does. */
export const SECRET_FILE_CUE = new RegExp(
  SECRET_FILES.flatMap(endingsOf)
    .map((ending) => spellingOf(ending).replace(/^~?\//, '').replaceAll('.', '\\.').replaceAll('/', '[/\\\\]+'))
    .map((pattern) => (pattern.startsWith('\\.') ? `\\B${pattern}` : pattern))
    .join('|'),
  'i',
);

export function secretFileAt(path: string): SecretFile | undefined {
  const { segments } = segmentsOf(path);
  const tail = `/${segments.slice(-5).join('/')}`.slice(-400);
  const file =
    TABLE.rowAt([...segments.slice(0, -1), segments.at(-1)?.replace(BACKUP, '') ?? '']) ??
    SHAPES.find(([, shape]) => shape.test(tail))?.[0];
  return file && !HARMLESS.test(tail) ? file : undefined;
}

/** How text names the files of a kind, with either slash, parted by commas. */
export function secretFileNames(kind: SecretFile['kind']): string {
  const names = SECRET_FILES.filter((file) => file.kind === kind).flatMap((file) => endingsOf(file).map(spellingOf));
  return [...new Set(names.flatMap((name) => [name, name.replace(/^(\.\w+)\//, '$1\\')]))].join();
}

function spellingOf(ending: string): string {
  return ending.replace('/**', '');
}
