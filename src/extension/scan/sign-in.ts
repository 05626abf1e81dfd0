import * as vscode from 'vscode';
import type { ServerEntry } from '../../core/config/entry';
import { plainName, plainText } from '../../core/encode/plain';

/** The server chooses the address, so the user sees it before a browser opens. */
export async function openBrowser({ name }: ServerEntry, url: string): Promise<boolean> {
  const detail = `It sends you to ${plainText(new URL(url).origin)}. Toolvet keeps the token in a file that only you can read, for its scans and its guard.`;
  const answer = await vscode.window.showInformationMessage(
    `Sign in to ${plainName(name)}?`,
    { modal: true, detail },
    'Sign In',
  );
  return answer !== undefined && vscode.env.openExternal(vscode.Uri.parse(url));
}
