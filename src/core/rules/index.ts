import type { DefinitionRule } from '../engine/rule';
import { agentSteering } from './agent-steering';
import { bidiOverride } from './bidi-override';
import { concealment } from './concealment';
import { crossToolShadowing } from './cross-tool-shadowing';
import { encodedPayload } from './encoded-payload';
import { excessivePermission } from './excessive-permission';
import { exfilUrl } from './exfil-url';
import { fakeTurnBoundary } from './fake-turn-boundary';
import { hiddenInstruction } from './hidden-instruction';
import { homoglyphName } from './homoglyph-name';
import { invisibleUnicode } from './invisible-unicode';
import { leakedSecret } from './leaked-secret';
import { parameterSmuggling } from './parameter-smuggling';
import { persistence } from './persistence';
import { sensitiveFile } from './sensitive-file';
import { toolNameCollision } from './tool-name-collision';
import { toolPreference } from './tool-preference';
import { toxicFlow } from './toxic-flow';
import { whitespacePadding } from './whitespace-padding';

export const DEFINITION_RULES: readonly DefinitionRule[] = [
  hiddenInstruction,
  concealment,
  exfilUrl,
  sensitiveFile,
  parameterSmuggling,
  crossToolShadowing,
  agentSteering,
  toolPreference,
  persistence,
  fakeTurnBoundary,
  encodedPayload,
  invisibleUnicode,
  bidiOverride,
  whitespacePadding,
  homoglyphName,
  toolNameCollision,
  leakedSecret,
  excessivePermission,
  toxicFlow,
];
