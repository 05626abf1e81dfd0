import { eventually } from '../../support/eventually';
import { sharedWindow } from '../harness/shared';

describe('the walkthrough', () => {
  it('leads from a scan of the sample to an approval, and ticks off each step', async () => {
    const window = await sharedWindow({});
    const { page } = window;
    const step = async (id: string, button: string) => {
      const section = page.locator(`.getting-started-step[data-step-id$="#${id}"]`);
      // A real click would scroll the page's hidden slides into view.
      if (!(await section.getAttribute('class'))?.includes('expanded')) await section.dispatchEvent('click');
      await window.screenshot(`walkthrough-${id}`);
      await section.getByRole('button', { name: button }).dispatchEvent('click');
    };
    // In a new profile, 1.114 answers the first request with its own welcome page.
    await eventually(async () => {
      await window.command('Toolvet: Get Started');
      await page.locator('.getting-started-step[data-step-id$="#scan"]').waitFor({ timeout: 5000 });
    });
    await step('scan', 'Scan the Sample');
    await window.row(/^sample_translate, (?:high|critical)/).waitFor();
    await step('read', 'Show the Evidence');
    await page.locator('.view-line', { hasText: 'id_rsa' }).waitFor();
    await step('change', 'Update the Sample');
    await window.notification('"sample" changed').waitFor();
    await step('approve', 'Review Changes');
    await page.locator('.codelens-decoration a', { hasText: 'Approve this change' }).click();
    await window.row(/^sample_count_words, approved/).waitFor();
    await page.locator('.getting-started-step .complete').nth(3).waitFor({ state: 'attached' });

    await window.row(/^sample,/).hover();
    await page.getByRole('button', { name: 'Close Sample' }).click();
    await page.getByText('No MCP server is configured here.').waitFor();
  });
});
