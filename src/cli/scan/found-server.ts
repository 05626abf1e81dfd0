import type { ServerState } from '../../core/audit/audit';
import type { Place } from '../../core/findings/finding';
import type { Region } from '../../core/text/region';
import type { Target } from '../../host/target';

export interface FoundServer extends ServerState {
  /** The absolute path of its file, or a label where it has none. */
  readonly origin: string;
  /** Set where the user typed the command or URL, which is consent. */
  readonly typed?: Target;
  /** Where a finding stands in its file. */
  readonly regionOf?: (place: Place) => Region;
}
