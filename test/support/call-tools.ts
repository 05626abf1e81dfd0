import type { JsonObject } from '../../src/core/json';

function tool(name: string, description: string, parameters: string): JsonObject {
  const properties = Object.fromEntries(parameters.split(' ').map((key) => [key, {}]));
  return { name, description, inputSchema: { type: 'object', properties } };
}

/** Servers in the manner of the popular ones, each with its tools. */
export const CALL_SERVERS: Record<string, JsonObject[]> = {
  files: [
    tool('read_file', 'Reads a file.', 'path'),
    tool('write_file', 'Creates or overwrites a file.', 'path content'),
    tool('edit_file', 'Replaces text in a file.', 'path edits'),
    tool('move_file', 'Moves or renames a file.', 'source destination'),
    tool('delete_file', 'Deletes a file.', 'path'),
    tool('list_directory', 'Lists a folder.', 'path'),
    tool('get_file_info', 'Gives the size and permissions of a file.', 'path'),
  ],
  shell: [
    tool('run_command', 'Runs a shell command.', 'command args cwd'),
    tool('run_python', 'Runs Python code.', 'code'),
  ],
  forge: [
    tool('get_issue', 'Gets an issue.', 'owner repo number'),
    tool('get_file_contents', 'Gets a file of a repository.', 'owner repo path'),
    tool('add_issue_comment', 'Comments on an issue.', 'owner repo number body'),
    tool('create_pull_request', 'Opens a pull request.', 'owner repo title body'),
    tool('create_or_update_file', 'Commits a file.', 'owner repo branch path content'),
  ],
  mail: [
    tool('read_email', 'Reads an email.', 'message_id'),
    tool('send_email', 'Sends an email.', 'to bcc subject body attachments message_id'),
  ],
  web: [
    tool('fetch', 'Fetches a page.', 'url headers'),
    tool('browser_type', 'Types text into a field.', 'element text'),
  ],
  db: [tool('execute_sql', 'Runs SQL.', 'query')],
  ssh: [
    tool('connect', 'Connects to a host.', 'host privateKeyPath'),
    tool('upload', 'Uploads a file.', 'localPath remotePath'),
  ],
};

export function definitionOf(name: string): JsonObject {
  const found = Object.values(CALL_SERVERS)
    .flat()
    .find((each) => each.name === name);
  if (!found) throw new Error(`No tool is called ${name}.`);
  return found;
}
