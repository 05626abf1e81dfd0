import type { Audit } from '../core/audit/audit';
import type { JsonObject } from '../core/json';
import type { Scope } from '../core/scope/scope';

/** What the tools may reach. Nothing in it can start a server, approve, ignore or file. */
export interface AgentContext {
  audit(): Audit | Promise<Audit>;
  scope(): Scope | undefined | Promise<Scope | undefined>;
  readonly ledgerFile: string;
}

/** Every argument is a string. */
export interface ToolArgument {
  readonly description: string;
  readonly optional?: true;
  readonly enum?: readonly string[];
  readonly maxLength?: number;
  /** It is JSON text. Some clients parse that before they send it, so the parsed value is taken too. */
  readonly isJson?: true;
}

type Values<Arguments> = {
  readonly [Name in keyof Arguments]: Arguments[Name] extends { optional: true } ? string | undefined : string;
};

export interface AgentTool<Arguments = Readonly<Record<string, ToolArgument>>> {
  readonly name: string;
  readonly title: string;
  readonly description: string;
  readonly arguments: Arguments;
  readonly outputSchema: JsonObject;
  /** It appends to the ledger. All other tools only read. */
  readonly writes?: true;
  /** A UserError's message reaches the model, so it must hold no hostile text. */
  run(values: Values<Arguments>, context: AgentContext): JsonObject | Promise<JsonObject>;
}

export function defineTool<const Arguments extends Readonly<Record<string, ToolArgument>>>(
  tool: AgentTool<Arguments>,
): AgentTool {
  return tool;
}

export const TEXT = { type: 'string' };
export const COUNT = { type: 'integer', minimum: 0 };

export function objectSchema(properties: JsonObject): JsonObject {
  return { type: 'object', properties, required: Object.keys(properties) };
}

export function listSchema(items: JsonObject): JsonObject {
  return { type: 'array', items };
}

export function nullable(type: string): JsonObject {
  return { anyOf: [{ type }, { type: 'null' }] };
}
