// Mocha's root hooks for the suites that drive a window.
import { openWindows } from './window';

const failed = new Set<Mocha.Suite | undefined>();

export const mochaHooks: Mocha.RootHookObject = {
  // A suite's tests build on each other, so after a failure the rest would only wait in vain.
  beforeEach() {
    if (failed.has(this.currentTest?.parent)) this.skip();
  },
  async afterEach() {
    if (!this.currentTest?.isFailed()) return;
    failed.add(this.currentTest.parent);
    for (const window of openWindows) {
      const messages = await window.page.locator('.notification-toast, .monaco-dialog-box').allInnerTexts();
      console.log(['The window showed:', ...(await window.rows()), ...messages].join('\n'));
      await window.screenshot(`failure-${failed.size}`);
    }
  },
  async afterAll() {
    for (const window of [...openWindows].reverse()) await window.close();
  },
};
