import { concealment } from './concealment';
import type { DefinitionRule } from './engine/rule';

export const DEFINITION_RULES: readonly DefinitionRule[] = [concealment];
