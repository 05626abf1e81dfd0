import { isJsonObject } from '../../core/json';
import { damaged, parseStored } from '../../core/stored';
import { PRIVATE, readStore, updateStore } from '../files';
import { homePath } from '../home';
import type { JiraProject } from './site';

const VERSION = 1;

/** An issue's key, or the time in milliseconds at which it was sent with no reply yet. */
export type Filing = string | number;

function recordFile(): string {
  return homePath('issues.json');
}

function parseRecord(text: string | undefined): Map<string, Filing> {
  const { filed } = text === undefined ? { filed: {} } : parseStored(text, VERSION, recordFile());
  if (!isJsonObject(filed)) throw damaged(recordFile(), 'it has no issues');
  return new Map(
    Object.entries(filed).map(([id, filing]) => [id, typeof filing === 'string' ? filing : Number(filing)]),
  );
}

function idOf({ site, project }: JiraProject, label: string): string {
  return `${site} ${project} ${label}`;
}

/** Gives the key that this user's Toolvet knows for a label. Jira's search lags behind its writes, so we remember. */
export function readIssueKeys(project: JiraProject): (label: string) => string | undefined {
  const record = parseRecord(readStore(recordFile()));
  return (label) => {
    const filing = record.get(idOf(project, label));
    return typeof filing === 'string' ? filing : undefined;
  };
}

/** Changes one label's filing under the lock, and gives what it was before. */
export async function updateFiling(
  project: JiraProject,
  label: string,
  change: (filing?: Filing) => Filing | undefined,
): Promise<Filing | undefined> {
  let before: Filing | undefined;
  await updateStore(recordFile(), PRIVATE, (text) => {
    const record = Object.fromEntries(parseRecord(text));
    before = record[idOf(project, label)];
    return `${JSON.stringify({ version: VERSION, filed: { ...record, [idOf(project, label)]: change(before) } }, undefined, 2)}\n`;
  });
  return before;
}
