import * as z from 'zod/mini';
import { parseStored } from '../../core/stored';
import { PRIVATE, readStore, updateStore } from '../files';
import { homePath } from '../home';
import type { JiraProject } from './site';

const VERSION = 1;
const FILINGS = z.object({ filed: z.record(z.string(), z.union([z.string(), z.number()])) });

/** An issue's key, or the time in milliseconds at which it was sent with no reply yet. */
export type Filing = string | number;

function recordFile(): string {
  return homePath('issues.json');
}

function parseRecord(text: string | undefined): Map<string, Filing> {
  return new Map(text === undefined ? [] : Object.entries(parseStored(text, VERSION, FILINGS, recordFile()).filed));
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
