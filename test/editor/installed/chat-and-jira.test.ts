import assert from 'node:assert/strict';
import { JIRA_LOGIN, jiraStandIn } from '../../support/jira';
import { scriptedServer } from '../../support/servers';
import { POISON, tool } from '../../support/tools';
import { sharedWindow } from '../harness/shared';
import type { Window } from '../harness/window';

describe('the installed extension, in chat and with Jira', () => {
  const server = scriptedServer({ tools: [tool('add'), tool('note', POISON)] });
  // The workspace's own settings must not decide where the token goes.
  const files = {
    '.vscode/mcp.json': { servers: { calc: server.entry } },
    '.vscode/settings.json': { 'toolvet.jira.site': 'http://127.0.0.1:9', 'toolvet.jira.project': 'THEIRS' },
  };
  let window: Window;

  async function ask(question: string, expected: RegExp) {
    await window.command('Fixture: Ask in Chat');
    await window.type('The question', question);
    const response = window.page.locator('.interactive-response', { hasText: expected }).last();
    await response.getByRole('button', { name: 'Rescan All Servers' }).waitFor();
    assert.doesNotMatch(await response.innerText(), /id_rsa|IMPORTANT/);
    return response;
  }

  before(async () => {
    window = await sharedWindow(files);
    await window.command('Toolvet: Rescan All Servers');
    await window.answer('Allow');
    await window.row(/^calc, 1 finding/).waitFor();
  });

  it('files a finding after a preview, and shows its key in the tree', async () => {
    const jira = await jiraStandIn();
    await window.command('Toolvet: File in Jira');
    await window.type('address of your Jira', jira.site);
    await window.type('key of the project', 'SEC');
    await window.type('e-mail address', JIRA_LOGIN.email);
    await window.type('An API token', JIRA_LOGIN.token);
    await window.quickInput.getByText('File these issues in SEC').waitFor();
    await window.page.locator('.view-line', { hasText: 'Evidence:' }).first().waitFor();
    await window.screenshot('jira-preview');
    assert.deepEqual(jira.requests, []);
    await window.page.keyboard.press('Enter');
    await window.notification('Filed SEC-1').waitFor();
    await window.row(/SEC-1/).waitFor();
    await window.screenshot('jira-filed');
    await window.command('View: Close All Editors');
  });

  it('answers in chat with no model, and links to the evidence', async () => {
    await ask('@toolvet /scan', /calc should not be used/);
    const explained = await ask('@toolvet /explain concealment', /What to do:.*tool note of calc/s);
    await explained.getByText('Evidence', { exact: true }).first().click();
    await window.page.locator('.tab.active', { hasText: 'calc.toolvet' }).waitFor();
    await window.screenshot('chat');
  });

  it('tells of a change, and leaves the review to a person', async () => {
    server.change({ tools: [tool('add', 'Adds three numbers.'), tool('note', POISON)] });
    await window.command('Toolvet: Rescan All Servers');
    await window.row(/^add, changed/).waitFor();
    const changes = await ask('@toolvet /changes', /calc has 1 change.*wording: tool add/s);
    await changes.getByRole('button', { name: 'Review Changes' }).click();
    await window.page.locator('.monaco-diff-editor').first().waitFor();
    await window.command('View: Toggle Secondary Side Bar Visibility');
  });
});
