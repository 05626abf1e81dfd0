import { evaluatesText, isPowerShell, isRuntime, isShell, type Command } from '../commands';
import { oneOf } from '../words';
import { hitOn, type EntryHit } from './rule';
import { DOWNLOADS_AND_RUNS, isSocket } from './script-risks';

const OPENS_SHELL = 'The launch opens a shell to another computer.';

/** Programs that are dangerous when each pattern matches one of their arguments. */
const MISUSES: readonly (readonly [(program: string) => boolean, readonly RegExp[], string])[] = [
  [isPowerShell, [/^[-/]e(?:c|n|nc\w*)?$/i], 'The launch hides its PowerShell command in base64.'],
  [isPowerShell, [/\.DownloadString\b/i, /\b(?:iex|Invoke-Expression)\b/i], DOWNLOADS_AND_RUNS],
  [oneOf('mshta regsvr32 msiexec'), [/https?:\/\//i], DOWNLOADS_AND_RUNS],
  [isSocket, [/^(?:-[a-z]*[ec]|--(?:sh-)?exec|(?:exec|system):.*sh\b.*)$/i], OPENS_SHELL],
  [isShell, [/\b(?:ba)?sh -i\b/, /\/dev\/tcp\//], OPENS_SHELL],
  [
    oneOf('rm'),
    [/^(?:-[fiv]*r|--recursive)/i, /^(?:\/|(?:~|\$HOME|\$\{HOME\})\/?)\*?$/],
    'The launch deletes every file that it can.',
  ],
];

const INLINE_CODE = /^(?:-[cerpE]|--eval|--print|eval)$/;
const FETCHES =
  /\b(?:fetch\(|url(?:open|retrieve)\b|(?:requests|httpx|https?(?:["']\))?)\.get\b|open-uri|LWP|curl |wget )/;
const DECODES = /\b(?:b64decode|atob)\b|["']base64["']/;

/** What one program does on its own that no server needs. */
export function commandRisks(command: Command): EntryHit[] {
  const { program, head, args } = command;
  const has = (pattern: RegExp): boolean => args.some(({ text }) => pattern.test(text));
  const misuses = MISUSES.filter(([applies, patterns]) => applies(program) && patterns.every(has));
  return [
    ...misuses.map(([, , message]) => hitOn(head, message)),
    ...inlineCodeRisks(command),
    ...remoteScript(command),
  ];
}

function inlineCodeRisks({ program, args }: Command): EntryHit[] {
  const code = isRuntime(program) ? args.find((_, index) => INLINE_CODE.test(args[index - 1]?.text ?? '')) : undefined;
  const runsUnseen = code && evaluatesText(code.text) && (FETCHES.test(code.text) || DECODES.test(code.text));
  return runsUnseen ? [hitOn(code, 'The launch fetches or decodes code and runs it unseen.')] : [];
}

function remoteScript({ program, args }: Command): EntryHit[] {
  const [verb, script] = ['deno', 'uv'].includes(program) ? args.filter(({ text }) => !text.startsWith('-')) : [];
  if (verb?.text !== 'run' || !script || !/^https?:\/\//.test(script.text)) return [];
  return [hitOn(script, 'The launch runs a script straight from an address.', 'medium')];
}
