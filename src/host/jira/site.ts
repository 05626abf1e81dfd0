import { UserError } from '../../core/errors';
import { checkTarget } from '../../core/scope/check';

/** From the user's own settings or environment, never from a workspace. */
export interface JiraSettings {
  readonly site: string;
  readonly project: string;
  readonly issueType: string;
  readonly email: string;
  readonly token: string;
}

export type JiraProject = Pick<JiraSettings, 'site' | 'project'>;

/** The site's origin and the project's key, checked so that neither can carry the token astray or bend a query. */
export function checkedProject({ site, project }: JiraProject): JiraProject {
  const url = URL.canParse(site) ? new URL(site) : undefined;
  const isPrivate =
    url?.protocol === 'https:' || (url?.protocol === 'http:' && checkTarget(undefined, url.origin).allowed);
  if (!url || !isPrivate)
    throw new UserError('The Jira site must be an https address, such as https://team.example.test.');
  if (!/^[A-Z]\w{0,49}$/i.test(project)) throw new UserError('The Jira project must be a project key, such as SEC.');
  return { site: url.origin, project: project.toUpperCase() };
}
