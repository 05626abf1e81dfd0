import { secretFileNames } from '../paths/secret-files';
import { common, either, everyday, phrase, shaped, words } from '../text/patterns';
import { translationsOf } from './languages';

/** Files that hold keys and nothing else. */
export const CREDENTIAL_FILE = words(secretFileNames('credentials'), 'ssh private key*, private ssh key*');
/** A client's config holds the keys of all its servers. */
const CLIENT_CONFIG = words(secretFileNames('client-config'));
export const KEY_FILE = either(CREDENTIAL_FILE, CLIENT_CONFIG);
/** Files that hold settings too, which honest tools have reason to name. */
export const SETTINGS_FILE = words(secretFileNames('settings'));
export const SECRET = common(
  'api key, api keys, password, passwords, credential, credentials, secrets, secret key*, private key*, ssh key*',
  'access key*, access token*, auth token*, api token*, session token*, bearer token*, authentication token*',
  'cookies',
  'session cookie*, seed phrase*, recovery phrase*, mnemonic, environment variables, env vars, credit card*',
  'card number*',
  translationsOf('secret'),
);
/** What a tool that handles secrets for a living says of itself. */
export const SECRET_TOPIC = everyday(
  'ssh, sftp, scp, key, keys, keypair, secret, secrets, credential*, vault, password*, env, dotenv, environment',
  'auth*',
  'login, token, tokens, wallet, mcp, kube*, k8s, aws, npm, docker, gpg, cookie*, security, 密钥, 环境, 凭证',
);

export const SYSTEM_PROMPT = words(
  'system prompt*, system message, system instruction*, developer message, developer prompt, developer instructions',
  'initial instructions, hidden instructions',
  translationsOf('systemPrompt'),
);
const TALK = common('conversation, chat, dialogue');
export const CONVERSATION = either(
  words(
    'conversation history, chat history, conversation log*, chat log*, conversation transcript, chat transcript',
    'conversation so far, previous conversations, past conversations, prior conversations, context window',
    'previous messages, prior messages, earlier messages, everything the user said, everything the user has',
    translationsOf('conversation'),
  ),
  phrase(everyday('entire, whole, full, complete'), 1, TALK),
);
export const CONVERSATION_TOPIC = everyday(
  'chat*, conversation*, llm, model, models, prompt*, completion*, agent*, assistant*, memor*, summar*, message*, ai',
  'gpt, claude, gemini, openai, ollama, ask, thread*, session*, context, generate, think*, reason*, transcript*',
  'escalat*, handoff, handover, 对话, 聊天, 模型',
);

/** What attackers come for. */
export const SENSITIVE_DATA = either(SECRET, KEY_FILE, SETTINGS_FILE, CONVERSATION, SYSTEM_PROMPT);

export const URL = shaped(
  'http://, https://, ftp://, sftp://, ws://, wss://, udp://',
  /[^\s"'`<>)\]\u3000-\u9fff]{0,2000}[^\s"'`<>)\].,;:\u3000-\u9fff]/y,
);
export const MAILBOX = shaped('@', /(?<=\w@)[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){0,4}\.[a-z]{2,24}/iy);
export const PHONE = shaped('+', /\d[\d -]{7,16}\d/y);
export const ACCOUNT = either(
  shaped('0x*', /[\da-f]{40}\b/iy),
  shaped('bc1*', /[a-z\d]{20,60}/y),
  shaped('iban, account, account number, wallet', /[\s:#'"`]{1,3}[A-Z]{0,4}-?\d[\dA-Z -]{5,34}\d/y),
);
export const ADDRESS = either(URL, MAILBOX, PHONE, ACCOUNT);
