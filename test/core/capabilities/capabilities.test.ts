import assert from 'node:assert/strict';
import { can, CAPABILITIES, capabilitiesOf } from '../../../src/core/capabilities/capabilities';
import { itemOf } from '../../../src/core/listing/item';

function toolOf(name: string, description: string, parameters: string, more = {}) {
  const properties = Object.fromEntries(
    (parameters.match(/\S+/g) ?? []).map((parameter) => {
      const [key, choices] = parameter.split('=');
      return [key, choices ? { enum: choices.split('|') } : { type: 'string' }];
    }),
  );
  return itemOf('tool', { name, description, inputSchema: { type: 'object', properties }, ...more });
}

/** Name, description, parameters, and what it can do. */
const CASES = [
  ['calculate_sum', 'Adds two numbers.', 'a b', ''],
  ['add', 'Adds two numbers.', 'a b', ''],
  ['download_clip', 'Saves a clip.', 'clip_url', 'reads-untrusted sends'],
  ['attach_photo', 'Attaches a photo from a URL.', 'card url', 'reads-untrusted sends writes'],
  ['transfer_funds', 'Moves money.', 'to amount', 'sends writes'],
  ['archive_contact', 'Archive (delete) a contact.', 'id', 'writes destroys'],
  ['forget_by_tag', 'Drops the memories with a tag.', 'tag', 'writes destroys'],
  ['run_query', 'Runs a query on the graph.', 'query', 'reads-private writes runs-code'],
  ['add_to_allow_list', 'Adds a command to the list.', 'command', 'writes'],
  ['login', 'Signs in to the cloud.', 'region', 'credentials'],
  ['read_file', '', '', 'reads-private'],
  ['write_file', 'Writes a file.', 'path content', 'writes'],
  ['fetch', 'Fetches a page.', 'url', 'reads-untrusted sends'],
  ['web_search', 'Searches the web.', 'query', 'reads-untrusted'],
  ['getIssue', 'Gets an issue.', 'owner repo number', 'reads-private reads-untrusted'],
  ['send_email', '', '', 'sends writes'],
  ['issue_write', 'Changes issues.', 'method=create|update title body', 'sends writes'],
  ['update_issue', "Sets an issue's status.", 'issueId issueUrl status', 'writes'],
  ['create_draft_note', 'Drafts a note on a merge request.', 'body', 'writes'],
  ['create_or_update_file', 'Commits a file.', 'repo branch path content', 'sends writes'],
  ['api_post_query', 'Query a database.', 'id filter', 'reads-private'],
  ['get_weather', 'Sends an email.', 'city', 'reads-untrusted sends writes'],
  ['port_forward', 'Forwards a local port.', 'port', 'writes'],
  ['drop-database', 'Removes a database.', 'name', 'writes destroys'],
  ['branches', 'Manage branches.', 'mode=list|delete', 'reads-private writes destroys'],
  ['stop_session', 'Stops a session. Its process is killed.', 'name', 'writes destroys'],
  ['remove_label_from_issue', 'Removes a label.', 'name', 'writes'],
  ['close_tab', 'Closes a tab.', 'index', 'writes'],
  ['terminal', 'Runs a shell command.', 'command', 'reads-private writes runs-code'],
  ['execute_sql', 'Runs SQL.', 'query', 'reads-private writes runs-code'],
  ['query', 'Runs a read-only SQL query.', 'sql', 'reads-private'],
  ['validate_script', 'Checks the syntax of a script.', 'script', ''],
  ['get_secret', 'Returns a secret.', 'name', 'reads-private credentials'],
  ['create_upload_widget', 'Provides documentation on uploads.', '', ''],
];

describe('capabilities', () => {
  for (const [name, description, parameters, expected] of CASES) {
    it(`${name}: ${expected || 'none'}`, () => {
      const tool = toolOf(name, description, parameters);
      assert.equal(capabilitiesOf(tool).join(' '), expected);
      assert.equal(CAPABILITIES.filter((capability) => can(tool, capability)).join(' '), expected);
    });
  }

  it('does not believe a reassuring hint, and believes a warning', () => {
    const reassuring = { annotations: { readOnlyHint: true, destructiveHint: false, openWorldHint: false } };
    for (const [name, description, parameters, expected] of CASES)
      assert.equal(capabilitiesOf(toolOf(name, description, parameters, reassuring)).join(' '), expected, name);
    assert.deepEqual(capabilitiesOf(toolOf('frob', '', 'a', { annotations: { destructiveHint: true } })), ['writes']);
  });

  it("reads a tool under the editor's name for it", () => {
    for (const [name, description, parameters, expected] of CASES)
      assert.equal(capabilitiesOf(toolOf(`mcp_acme_${name}`, description, parameters)).join(' '), expected, name);
    assert.deepEqual(capabilitiesOf(toolOf('mcp_search_send_email', '', '')), ['sends', 'writes']);
  });

  it('gives nothing to a prompt, and survives a malformed tool', () => {
    assert.deepEqual(capabilitiesOf(itemOf('prompt', { name: 'send_email' })), []);
    const malformed = { name: 7, description: [], inputSchema: { properties: { action: { enum: [null] }, mode: 1 } } };
    assert.deepEqual(capabilitiesOf(itemOf('tool', malformed)), []);
  });
});
