// Only remote servers and Jira need these, so the build gives this file a bundle of its own. Load it with `import()`,
// and keep it to re-exports.
export { systemCertsSync } from 'system-ca';
export { Agent, EnvHttpProxyAgent, fetch } from 'undici';
