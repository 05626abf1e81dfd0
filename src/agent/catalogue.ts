import { UserError } from '../core/errors';
import { isJsonObject, nestsDeeperThan, valueAt, type JsonObject } from '../core/json';
import { LIMITS } from '../core/limits';
import { modelName } from '../core/report/for-model';
import type { AgentContext, AgentTool } from './tool';
import { getFindings, listServers, scanTools } from './tools/audit-tools';
import { redactText } from './tools/redact-tool';
import { addFinding, checkTarget } from './tools/scope-tools';

/** Offered over MCP by `toolvet serve`, and to the editor's agent as language-model tools. */
export const AGENT_TOOLS: readonly AgentTool[] = [
  scanTools,
  listServers,
  getFindings,
  checkTarget,
  addFinding,
  redactText,
];

export function inputSchemaOf(tool: AgentTool): JsonObject {
  const declared = Object.entries(tool.arguments);
  return {
    type: 'object',
    properties: Object.fromEntries(
      declared.map(([name, { description, enum: values }]) => [
        name,
        { type: 'string', description, ...(values && { enum: values }) },
      ]),
    ),
    required: declared.filter(([, { optional }]) => !optional).map(([name]) => name),
    additionalProperties: false,
  };
}

function valuesOf(tool: AgentTool, input: unknown): Record<string, string> {
  if (!isJsonObject(input)) throw new UserError('The arguments must be an object.');
  const stranger = Object.keys(input).find((name) => !Object.hasOwn(tool.arguments, name));
  if (stranger !== undefined) throw new UserError(`"${modelName(stranger)}" is not an argument of ${tool.name}.`);
  const values: Record<string, string> = {};
  for (const [name, { optional, enum: choices, maxLength = Infinity, isJson }] of Object.entries(tool.arguments)) {
    const given = valueAt(input, [name]) ?? undefined;
    const isParsed = isJson && typeof given === 'object' && !nestsDeeperThan(given, LIMITS.nesting);
    const value = isParsed ? JSON.stringify(given) : given;
    if (value === undefined && optional) continue;
    if (typeof value !== 'string')
      throw new UserError(`"${name}" ${value === undefined ? 'is required' : 'must be a string'}.`);
    if (value.length > maxLength) throw new UserError(`"${name}" is longer than the limit of ${maxLength} characters.`);
    if (choices && !choices.includes(value)) throw new UserError(`"${name}" must be one of ${choices.join(', ')}.`);
    values[name] = value;
  }
  return values;
}

/** Checks the arguments and runs the tool. A UserError is for the model to read. */
export async function runTool(name: string, input: unknown, context: AgentContext): Promise<JsonObject> {
  const tool = AGENT_TOOLS.find((candidate) => candidate.name === name);
  if (!tool) throw new UserError('Toolvet has no tool of that name.');
  return tool.run(valuesOf(tool, input ?? {}), context);
}

/** The catalogue as package.json declares it. */
export function languageModelTools(): JsonObject[] {
  return AGENT_TOOLS.map((tool) => ({
    name: `toolvet_${tool.name}`,
    toolReferenceName: `toolvet_${tool.name}`,
    displayName: tool.title,
    modelDescription: tool.description,
    canBeReferencedInPrompt: true,
    inputSchema: inputSchemaOf(tool),
  }));
}
