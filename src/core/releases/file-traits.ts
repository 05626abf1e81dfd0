import { digestOf } from '../digest';
import { codeTraits } from './code-traits';
import { packageJsonTraits, wheelMetadataTraits } from './manifest-traits';
import { sourceOf, type Language } from './source';
import { stringTraits } from './string-traits';
import type { Trait } from './trait';

/** Nothing runs these, unless code that names them does. */
const INERT =
  /\.(?:mdx?|markdown|rst|txt|map|d\.[cm]?ts|pyi|css|svg|html?|ya?ml|toml|lock|csv|xml|graphql|tsbuildinfo)$|(?:^|\/)(?:licen[cs]e|notice|readme|changelog|authors)[^/.]{0,20}$|(?:^|\/)Dockerfile[.\w]{0,20}(?<!js)$|\.json$|\.dist-info\//i;
const MANIFEST = /^(?:package|npm-shrinkwrap)\.json$|\.dist-info\/METADATA$/;
const TEST = /(?:^|\/)(?:__tests__|tests?|examples?)\/.{0,300}(?<!\.py)$|\.(?:test|spec)\.[cm]?[jt]sx?$/;
/** Pictures, fonts and PDF, by their first bytes. */
const MEDIA = /^(?:\x89PNG|\xFF\xD8\xFF|GIF8|RIFF|wOF[F2]|OTTO|%PDF|\0[\0-\cA]{2}\0)/;
/** These run, or decide what is installed, by being there. */
const RUNS_UNASKED = /^(?:binding\.gyp|[^/]+\.pth|(?:site|user)customize\.py)$/;
const INVISIBLE_RUN = /[\uFE00-\uFE0F\u200B-\u200D\u3164\uFFA0\u{E0000}-\u{E01EF}]{12}/u;
const PUSHED_OUT_OF_SIGHT = /[;})][ \t]{200,2000}[^\s/]/;

function languageOf(file: string, text: string): Language {
  const [shebang = ''] = /^#!.*/.exec(text) ?? [];
  if (/\.(?:py|pth)$/.test(file) || shebang.includes('python')) return 'python';
  return /\.(?:sh|bash|ps1|bat|cmd)$/.test(file) || /sh\b/.test(shebang) ? 'shell' : 'javascript';
}

/** Whether a file is read only if the code names it. */
export function isAside(file: string): boolean {
  return (INERT.test(file.replace(/\.gz$/, '')) || TEST.test(file)) && !MANIFEST.test(file);
}

export function fileTraits(file: string, bytes: Buffer): Trait[] {
  const head = bytes.toString('latin1', 0, 8000);
  if (head.includes('\0') && !/\.(?:[cm]?[jt]s|py)$/.test(file))
    return MEDIA.test(head)
      ? []
      : [{ kind: 'binary', key: digestOf(bytes.toString('base64')), what: `${bytes.length} bytes` }];
  const text = bytes.toString();
  if (file === 'package.json') return packageJsonTraits(text);
  if (file.endsWith('.dist-info/METADATA')) return wheelMetadataTraits(text);
  const language = languageOf(file, text);
  const source = sourceOf(text, language);
  const hidden = Math.max(text.search(INVISIBLE_RUN), text.search(PUSHED_OUT_OF_SIGHT));
  return [
    ...(RUNS_UNASKED.test(file) ? [{ kind: 'script' as const, key: digestOf(text), what: file }] : []),
    ...(hidden >= 0
      ? [{ kind: 'obfuscated' as const, key: file, what: 'text that cannot be seen', offset: hidden }]
      : []),
    ...codeTraits(source, language),
    ...stringTraits(source),
  ];
}
