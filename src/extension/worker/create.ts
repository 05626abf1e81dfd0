import type { Audit } from '../../core/audit/audit';
import { htmlReport } from '../../core/report/html/page';
import { traceFiles } from '../../guard/trace/files';
import { stampOf } from '../../host/files';
import { now } from '../../host/trust/actions';
import { guardIdentityOf } from '../../host/trust/identity';
import type { Editor, WindowState, Worker } from '../protocol';
import { chatAnswer, invokeTool } from './features/agent';
import { registerAllowances } from './features/allowances';
import { announceAlarms } from './features/announce';
import { announceRefusals } from './features/announce-refusals';
import { registerDefinitions } from './features/definitions';
import { logAudits } from './features/events';
import { registerForget } from './features/forget';
import { registerGapActions } from './features/gaps';
import { answerHooks } from './features/hook';
import { registerIgnores } from './features/ignore';
import { registerInputs } from './features/inputs';
import { registerJira } from './features/jira';
import { registerPinning } from './features/pin';
import { registerProtection } from './features/protect';
import { registerRescan } from './features/rescan';
import { registerReview } from './features/review';
import { registerSavedListings } from './features/saved-listings';
import { registerVetting } from './features/vet';
import { registerWalkthrough } from './features/walkthrough';
import { Services } from './services';
import { hoverAt } from './view/hover';
import { onLedgerChange } from './view/ledger-rows';
import { lensesIn } from './view/lenses';
import { problemsOf } from './view/problems';
import { quickFixesAt } from './view/quick-fixes';
import { statusOf } from './view/status';
import { rowsUnder, tooltipOf } from './view/tree';
import { Workspace } from './workspace/workspace';

/** Each adds its commands and listeners, and does no work until they are used. */
const FEATURES: readonly ((services: Services) => void)[] = [
  registerRescan,
  registerGapActions,
  registerInputs,
  registerSavedListings,
  registerVetting,
  registerDefinitions,
  registerReview,
  registerForget,
  registerPinning,
  registerIgnores,
  registerProtection,
  registerAllowances,
  registerJira,
  registerWalkthrough,
  answerHooks,
  logAudits,
  announceAlarms,
  announceRefusals,
];
/** Calls through a guard are traced, and change no record. */
const RECENT_CALLS_MS = 2000;

/** Keeps the editor's surfaces in step with the audit. */
function showAudit(services: Services): void {
  const { workspace, editor } = services;
  const showReport = (reveal: boolean): Promise<void> => editor.showReport(htmlReport(workspace.audit, now()), reveal);
  let shown: Audit | undefined;
  workspace.onChange(async () => {
    void editor.showStatus(statusOf(workspace));
    void editor.redraw();
    // A config that was edited meanwhile keeps its markers, which the editor moves with the text.
    if (shown !== workspace.audit)
      void editor.showProblems(
        problemsOf(workspace).map(({ view }) => view),
        workspace.configs.outdated,
      );
    shown = workspace.audit;
    if (services.visible.report && workspace.scanning.size === 0) await showReport(false);
  });
  services.command('openReport', () => workspace.settled().then(() => showReport(true)));
  onLedgerChange(() => void editor.redraw());
  let traces = '';
  setInterval(() => {
    const identities = services.visible.tree
      ? workspace.audit.servers.flatMap(({ entry }) => (entry?.guard && guardIdentityOf(entry)) ?? [])
      : [];
    const stamp = identities.map((identity) => traceFiles(identity).slice(-1).map(stampOf).join()).join();
    if (stamp !== traces) void editor.redrawUnder('calls');
    traces = stamp;
  }, RECENT_CALLS_MS).unref();
}

export function createServices(editor: Editor, window: WindowState): Services {
  const services = new Services(new Workspace(editor, window));
  for (const register of FEATURES) register(services);
  showAudit(services);
  return services;
}

/** The client's first call tells of the window. */
export function createWorker(editor: Editor): Worker {
  let created: Services | undefined;
  const services = (): Services => {
    if (!created) throw new Error('The worker has not been told of its window.');
    return created;
  };
  return {
    windowChanged(window) {
      const { workspace } = (created ??= createServices(editor, window));
      workspace.window = window;
      workspace.configs.readAgain();
      void workspace.refresh();
    },
    documentChanged: (document, unsaved) => services().workspace.documentChanged(document, unsaved),
    filesChanged: (file) => services().workspace.filesChanged(file),
    toolsChanged: (part, place) => services().watch.take(part, place),
    viewsChanged(visible) {
      const wasHidden = !services().visible.report;
      services().visible = visible;
      if (visible.report && wasHidden) void editor.showReport(htmlReport(services().workspace.audit, now()), false);
    },
    run: (command, argument) => services().run(command, argument),
    rows: (parent) => rowsUnder(services(), parent),
    tooltip: (token) => tooltipOf(services(), token),
    page: (document) => services().pages.write(document),
    hover: (document, at) => hoverAt(services(), document, at),
    lenses: (document) => lensesIn(services(), document),
    quickFixes: (document, at) => quickFixesAt(services(), document, at),
    answer: (command, prompt) => chatAnswer(services(), command, prompt),
    invokeTool: (name, input) => invokeTool(services(), name, input),
  };
}
