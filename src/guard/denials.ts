import { messageOf } from '../core/errors';
import { serverDenial, toolDenial } from '../core/policy/access';
import type { AccessList, PolicyFile } from '../core/policy/policy';
import { loadOrganisation } from '../host/policy-files';
import { loadAcceptedPolicy } from '../host/team';
import type { GuardOptions } from './options';

/** What the policies deny. It is read apart from the rest, so that damaging another file lifts nothing. */
export interface Denials {
  readonly ofServer?: string;
  /** Why an organisation's policy cannot be read. Every tool is denied then. */
  readonly fault?: string;
  ofTool(name: string): string | undefined;
}

function listsFor(teamFolder: string, organisation: readonly PolicyFile[]): readonly AccessList[] {
  try {
    return loadAcceptedPolicy(teamFolder, organisation).policy.access;
  } catch {
    return organisation.flatMap(({ access }) => access);
  }
}

export function loadDenials({ server: { name }, traits }: GuardOptions, teamFolder: string): Denials {
  try {
    const lists = listsFor(teamFolder, loadOrganisation());
    return { ofServer: traits && serverDenial(lists, traits), ofTool: toolDenial(lists, { name, traits }) };
  } catch (error) {
    return { fault: messageOf(error), ofTool: () => 'The organisation’s policy cannot be read.' };
  }
}
