import { UserError } from '../../core/errors';
import { isConfidential } from '../network/addresses';

/** From the user's own settings or environment, never from a workspace. */
export interface JiraSettings {
  readonly site: string;
  readonly project: string;
  readonly issueType: string;
  readonly email: string;
  readonly token: string;
}

export type JiraProject = Pick<JiraSettings, 'site' | 'project'>;

/** The API's base and the project's key, checked so that neither can carry the token astray or bend a query. */
export function checkedProject({ site, project }: JiraProject): JiraProject {
  const url = URL.canParse(site) ? new URL(site) : undefined;
  if (!url || !isConfidential(url))
    throw new UserError('The Jira site must be an https address, such as https://team.example.test.');
  if (!/^[A-Z]\w{0,49}$/i.test(project)) throw new UserError('The Jira project must be a project key, such as SEC.');
  // Scoped tokens work only through Atlassian's gateway. Any other path is that of a page that was copied.
  const [gateway = ''] = /^\/ex\/jira\/[\w-]+(?=\/|$)/.exec(url.pathname) ?? [];
  return { site: url.origin + gateway, project: project.toUpperCase() };
}
