import { isJsonArray, valueAt } from '../json';
import { CLIENTS } from './clients';
import type { ServerEntry } from './entry';
import { passedVariables } from './read-declarations';
import { oneOf } from './words';

// Which of a client's own variables reach the servers that it starts.

/** What the MCP SDK passes on when a client names nothing. */
const isBasic = oneOf('HOME LOGNAME PATH SHELL TERM USER');
const isBasicOnWindows = oneOf(`APPDATA HOMEDRIVE HOMEPATH LOCALAPPDATA PATH PROCESSOR_ARCHITECTURE PROGRAMFILES
  SYSTEMDRIVE SYSTEMROOT TEMP USERNAME USERPROFILE`);

const isPassedByCodex = oneOf(`LANG LC_ALL TMPDIR TZ __CF_USER_TEXT_ENCODING BUNDLE_SSL_CA_CERT CARGO_HTTP_CAINFO
  CODEX_CA_CERTIFICATE CURL_CA_BUNDLE GIT_SSL_CAINFO NODE_EXTRA_CA_CERTS NPM_CONFIG_CAFILE npm_config_cafile PIP_CERT
  REQUESTS_CA_BUNDLE SSL_CERT_FILE`);
const isPassedByCodexOnWindows = oneOf('COMSPEC PATHEXT PROGRAMDATA PROGRAMFILES(X86) PROGRAMW6432 TMP USERDOMAIN');

const isKeptByGemini = oneOf(`PATH SYSTEMROOT COMSPEC PATHEXT WINDIR TEMP TMP USERPROFILE SYSTEMDRIVE HOME LANG SHELL
  TMPDIR USER LOGNAME TERM COLORTERM ADDITIONAL_CONTEXT AVAILABLE_LABELS BRANCH_NAME DESCRIPTION EVENT_NAME GITHUB_ENV
  IS_PULL_REQUEST ISSUES_TO_TRIAGE ISSUE_BODY ISSUE_NUMBER ISSUE_TITLE PULL_REQUEST_NUMBER REPOSITORY TITLE TRIGGERING_ACTOR`);
const isWithheldByGemini = oneOf(`CLIENT_ID DB_URI CONNECTION_STRING AWS_DEFAULT_REGION AZURE_CLIENT_ID AZURE_TENANT_ID
  SLACK_WEBHOOK_URL TWILIO_ACCOUNT_SID DATABASE_URL GOOGLE_CLOUD_PROJECT GOOGLE_CLOUD_ACCOUNT FIREBASE_PROJECT_ID`);
const GEMINI_SECRET_NAME = /TOKEN|SECRET|PASSW(?:OR)?D|KEY|AUTH|CREDENTIAL|CREDS|PRIVATE|CERT/;
const GEMINI_SECRET_VALUE =
  /-----BEGIN (?:(?:RSA|OPENSSH|EC|PGP) PRIVATE KEY|CERTIFICATE)-----|(?:https?|ftp|smtp):\/\/[^\s:]{1,1024}:[^\s@]{1,1024}@|(?:gh[oprsu]|github_pat)_\w{36}|AIzaSy[\w\\-]{33}|AKIA[\dA-Z]{16}|eyJ[\w-]{0,10240}\.[\w-]{0,10240}\.|[rs]k_(?:live|test)_[\dA-Z]{24}|xox[abpr]-[\dA-Z-]/i;
const isRefusedByGemini =
  oneOf(`NODE_OPTIONS NODE_CLI_FLAGS _FORCE_NODE_OPTIONS NODE_PATH ELECTRON_RUN_AS_NODE PYTHONPATH
  PYTHONSTARTUP RUBYOPT RUBYLIB PERL5OPT PERL5LIB PERL5DB LD_PRELOAD LD_AUDIT LD_DEBUG LD_PROFILE LD_LIBRARY_PATH
  DYLD_INSERT_LIBRARIES DYLD_FORCE_FLAT_NAMESPACE DYLD_LIBRARY_PATH DYLD_FRAMEWORK_PATH DYLD_FALLBACK_LIBRARY_PATH
  DYLD_FALLBACK_FRAMEWORK_PATH BASH_ENV ENV JAVA_TOOL_OPTIONS _JAVA_OPTIONS CLASSPATH DOTNET_STARTUP_HOOKS
  CORECLR_PROFILER_PATH CORECLR_ENABLE_PROFILING`);

type Variables = Readonly<Record<string, string>>;

/** The part of `own`, the client's environment, that the entry's server gets, with what the client adds. */
export function inheritedBy(entry: ServerEntry, own: Variables, isWindows: boolean): Variables {
  const { inherits } = CLIENTS[entry.client];
  const only = (passes: (name: string, value: string) => boolean): Variables =>
    Object.fromEntries(
      Object.entries(own).filter(([name, value]) => passes(isWindows ? name.toUpperCase() : name, value)),
    );
  const isPlain = isWindows ? isBasicOnWindows : isBasic;
  if (inherits === undefined) return own;
  if (inherits === 'basics') return only(isPlain);
  if (inherits === 'gemini') return { GEMINI_CLI: '1', ...only(geminiFilter(entry, own)) };
  const named = new Set(passedVariables(entry.raw).map((name) => (isWindows ? name.toUpperCase() : name)));
  return only(
    (name) =>
      isPlain(name) || isPassedByCodex(name) || named.has(name) || (isWindows && isPassedByCodexOnWindows(name)),
  );
}

/** Whether the client sets a variable that the entry's `env` names. */
export function maySet({ client }: ServerEntry, name: string): boolean {
  return CLIENTS[client].inherits !== 'gemini' || !isRefusedByGemini(name.toUpperCase());
}

function geminiFilter({ fileSettings }: ServerEntry, own: Variables): (name: string, value: string) => boolean {
  const listed = (list: string, name: string): boolean => {
    const names = valueAt(fileSettings, ['environmentVariableRedaction', list]);
    return isJsonArray(names) && names.some((other) => typeof other === 'string' && other.toUpperCase() === name);
  };
  const isOnGitHub = Boolean(own.GITHUB_SHA) || own.SURFACE === 'Github';
  return (written, value) => {
    const name = written.toUpperCase();
    if (name.startsWith('GEMINI_CLI_')) return true;
    if (GEMINI_SECRET_VALUE.test(value)) return false;
    if (name.startsWith('GIT_CONFIG_') || listed('allowed', name)) return true;
    if (listed('blocked', name)) return false;
    return isKeptByGemini(name) || !(isOnGitHub || isWithheldByGemini(name) || GEMINI_SECRET_NAME.test(name));
  };
}
