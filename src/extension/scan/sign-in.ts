import * as vscode from 'vscode';
import type { ServerEntry } from '../../core/config/entry';
import { plainName, plainText } from '../../core/encode/plain';
import { valueAt } from '../../core/json';
import type { OAuth } from '../../host/listing/oauth';

/** The server chooses the address, so the user sees it before a browser opens. */
async function openBrowser({ name }: ServerEntry, url: string): Promise<boolean> {
  const detail = `It sends you to ${plainText(new URL(url).origin)}. Toolvet keeps the token in secret storage, and only lists with it.`;
  const answer = await vscode.window.showInformationMessage(
    `Sign in to ${plainName(name)}?`,
    { modal: true, detail },
    'Sign In',
  );
  return answer !== undefined && vscode.env.openExternal(vscode.Uri.parse(url));
}

export function oauthFor(secrets: vscode.SecretStorage, entry: ServerEntry): OAuth {
  const clientId = valueAt(entry.raw, ['oauth', 'clientId']);
  return {
    secrets,
    openBrowser: (url) => openBrowser(entry, url),
    clientId: typeof clientId === 'string' ? clientId : undefined,
  };
}
