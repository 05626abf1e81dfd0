import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import regexp from 'eslint-plugin-regexp';
import typescript from 'typescript-eslint';
import { noCycles } from './scripts/lint/no-cycles.mjs';

/** Imports point one way: each layer, with the layers that it may not import. */
const FORBIDDEN_LAYERS = {
  core: ['host', 'guard', 'agent', 'cli', 'extension'],
  host: ['guard', 'agent', 'cli', 'extension'],
  guard: ['agent', 'cli', 'extension'],
  agent: ['guard', 'cli', 'extension'],
  cli: ['extension'],
  extension: ['cli'],
};
const PURE_LIBRARIES = [
  'node:crypto',
  'jsonc-parser',
  'smol-toml',
  'yaml',
  'diff',
  'ipaddr\\.js',
  'unhomoglyph',
  'dotenv',
  'sarif',
  'zod',
  'semver',
  '@renovatebot/pep440',
  'js-tokens',
  'tldts',
];

function layerRules([layer, forbidden]) {
  const patterns = [
    { regex: `^(?:\\.\\./)+(?:${forbidden.join('|')})/`, message: `${layer} may not import this layer.` },
    {
      regex: '^@modelcontextprotocol/|/sdk$',
      allowTypeImports: true,
      message: 'Load the SDK with import() of host/sdk.',
    },
  ];
  if (layer !== 'extension') patterns.push({ regex: '^vscode$', message: 'Only extension/ imports vscode.' });
  if (layer === 'core')
    patterns.push({ regex: `^(?!\\.|(?:${PURE_LIBRARIES.join('|')})(?:/|$))`, message: 'core is pure.' });
  return {
    files: [`src/${layer}/**`],
    ignores: ['src/host/sdk.ts'],
    rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
  };
}

export default defineConfig(
  { ignores: ['dist', '.editor', '.vscode-test'] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    files: ['fixtures/**/*.{js,mjs,cjs}', 'test/bench/floors/*.cjs'],
    rules: { 'no-undef': 'off', '@typescript-eslint/no-require-imports': 'off' },
  },
  {
    files: ['src/**', 'scripts/**'].map((folder) => `${folder}/*.ts`),
    extends: [typescript.configs.recommendedTypeChecked],
    plugins: { regexp },
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-non-null-assertion': 'error',
      'regexp/no-super-linear-backtracking': ['error', { report: 'potential' }],
      'regexp/no-super-linear-move': ['error', { report: 'potential' }],
      eqeqeq: 'error',
    },
  },
  Object.entries(FORBIDDEN_LAYERS).map(layerRules),
  {
    files: ['src/**/*.ts'],

    plugins: { toolvet: { rules: { 'no-cycles': noCycles } } },
    rules: { 'toolvet/no-cycles': 'error' },
  },
  {
    files: ['src/core/**'],
    rules: {
      'no-restricted-globals': [
        'error',
        'process',
        'Date',
        'performance',
        'fetch',
        'setTimeout',
        'setInterval',
        'Promise',
      ],
    },
  },
  {
    // The worker is a process of its own, where the editor's API does not exist.
    files: ['src/extension/worker/**'],
    rules: { 'no-restricted-imports': ['error', 'vscode'] },
  },
  {
    // A cast could reach proposed API, which the test editor grants and desktop VS Code does not.
    files: ['src/extension/**'],
    rules: { '@typescript-eslint/consistent-type-assertions': ['error', { assertionStyle: 'never' }] },
  },
);
