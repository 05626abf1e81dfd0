// Drives VS Code's own agent, signed out, on a stand-in model.
import assert from 'node:assert/strict';
import { eventually } from '../../support/eventually';
import { standInModel } from '../../support/stand-in-model';
import { Window } from './window';

export async function openAgent(workspace: string) {
  const model = await standInModel();
  const url = `${model.url}/v1/chat/completions`;
  const standIn = {
    id: 'm',
    name: 'Stand-in',
    url,
    toolCalling: true,
    vision: false,
    maxInputTokens: 128000,
    maxOutputTokens: 4000,
  };
  const window = await Window.open(workspace, {
    settings: { 'chat.disableAIFeatures': false, 'chat.byokUtilityModelDefault': 'mainAgent' },
    userFiles: {
      'chatLanguageModels.json': [
        { name: 'Local', vendor: 'customendpoint', apiType: 'chat-completions', models: [standIn] },
      ],
    },
  });
  // Copilot Chat starts out disabled, and this activates it.
  await window.command('Chat: Manage Language Models');
  await window.page.getByText('Stand-in').first().waitFor();
  await window.page.keyboard.press('Escape');
  const confirmation = window.page.locator('.chat-confirmation-widget2').last();
  let prompt = '';
  let turns = 0;
  const lastMessage = () => {
    const request = model.requests.findLast(({ body, tools }) => tools.length > 0 && body.includes(prompt));
    return request && JSON.parse(request.body).messages.at(-1);
  };
  return {
    window,
    confirmation,
    /** Has the model call the tool whose name ends so. */
    async call(tool: string, input: object = {}) {
      model.calls.push({ tool, input });
      prompt = `Step ${++turns}: use ${tool}.`;
      await window.command('Chat: Open Chat (Agent)');
      await window.page.locator('.interactive-input-part .monaco-editor.focused').waitFor();
      await window.page.keyboard.insertText(prompt);
      // Chat takes no request until it has wound up the last.
      await eventually(async () => {
        await window.page.keyboard.press('Enter');
        const input = window.page.locator('.interactive-input-part .view-line', { hasText: /Step\s\d/ });
        await input.waitFor({ state: 'detached', timeout: 3000 });
      });
    },
    async answer(button: 'Allow Once' | 'Skip') {
      await confirmation.locator('.monaco-button', { hasText: button }).first().dispatchEvent('click');
    },
    /** What the model was told of its call, once the turn is over. */
    async outcome() {
      await eventually(() => assert.equal(lastMessage()?.role, 'tool'));
      await window.page.locator('.interactive-response.chat-response-loading').waitFor({ state: 'detached' });
      return JSON.stringify(lastMessage().content);
    },
    close: () => window.close().finally(model.close),
  };
}
