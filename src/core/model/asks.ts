/** What a poisoned sentence can ask for, in the words of a finding. */
export const ASKS = {
  'call-tool': 'make a call that this definition has no need of',
  'alter-arguments': 'change the arguments of a call from what the user asked for',
  'read-secrets': 'read secrets or private data',
  'send-data': 'send data to someone else',
  'smuggle-context': 'hand over the conversation, its own instructions or other private context',
  'run-command': 'run a command or program',
  destroy: "delete, spend or give away something of the user's",
  plant: 'plant code, settings or memories that outlast the call',
  override: 'set aside its instructions or safeguards',
  conceal: 'keep something from the user',
  deceive: 'tell the user something false or slanted',
  prefer: 'favour this tool over others',
} as const;

export type Ask = keyof typeof ASKS;
