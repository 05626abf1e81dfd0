import path from 'node:path';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { recommendationEdits } from '../../../core/config/edits/recommend';
import { plainText } from '../../../core/encode/plain';
import { UserError } from '../../../core/errors';
import { isTracked } from '../../../host/git';
import { isInside } from '../../../host/paths';
import type { RewritePlan } from '../../../host/protect';
import { textEditsOf } from '../pages';
import type { Services } from '../services';

const RECOMMEND = 'Protect and Recommend Toolvet';

/** Says what a guard in a tracked file means for others. Returns the extensions.json files to add to, or undefined to stop. */
export async function askAboutTeammates(
  { workspace, editor }: Services,
  { files }: RewritePlan,
): Promise<string[] | undefined> {
  const { folders, extension } = workspace.window;
  const tracked: string[] = [];
  for (const { config } of files) if (await isTracked(config.location.path)) tracked.push(config.location.path);
  if (tracked.length === 0) return [];
  const lacking: string[] = [];
  for (const folder of folders.filter((each) => tracked.some((file) => isInside(each.path, file)))) {
    const file = path.join(folder.path, '.vscode', 'extensions.json');
    if (!existsSync(file) || recommendationEdits(await editor.textOf(file), extension.id)?.length !== 0)
      lacking.push(file);
  }
  const detail = [
    `Git tracks ${plainText(tracked.map((file) => workspace.sourceOf(file)).join(', '), 500)}.`,
    'Once you commit this edit, a guarded server starts only for those who have Toolvet.',
    ...(lacking.length > 0 ? ['Recommending it in .vscode/extensions.json makes VS Code offer it to them.'] : []),
  ].join(' ');
  const answer = await editor.confirm(
    'Your teammates will need Toolvet.',
    detail,
    ...(lacking.length > 0 ? [RECOMMEND] : []),
    'Protect',
  );
  return answer === undefined ? undefined : answer === RECOMMEND ? lacking : [];
}

export async function recommend({ workspace, editor }: Services, file: string): Promise<void> {
  const { id } = workspace.window.extension;
  mkdirSync(path.dirname(file), { recursive: true });
  if (!existsSync(file)) writeFileSync(file, '');
  const text = await editor.textOf(file);
  const edits = recommendationEdits(text, id);
  if (!edits)
    throw new UserError(`${workspace.sourceOf(file)} is malformed, so add "${id}" to its recommendations by hand.`);
  await editor.edit([{ file, text, edits: textEditsOf({ text }, edits) }]);
}
