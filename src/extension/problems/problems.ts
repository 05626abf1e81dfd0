import * as vscode from 'vscode';
import { groupBy } from '../../core/collections';
import type { Workspace } from '../model/workspace';
import { configProblems, serverProblems, type Problem } from './diagnostics';

/** VS Code drops a file's diagnostics past 1,000, and the panel is of no use long before that. */
const MOST_ROWS = 400;
const MOST_PER_SERVER = 50;

/** Keeps the diagnostics in step with the audit. */
export class Problems {
  private readonly collection = vscode.languages.createDiagnosticCollection('toolvet');
  private byFile = new Map<string, Problem[]>();
  private published = Promise.resolve();

  constructor(
    context: vscode.ExtensionContext,
    private readonly workspace: Workspace,
  ) {
    context.subscriptions.push(
      this.collection,
      workspace.onDidAudit(() => (this.published = this.publish())),
    );
  }

  /** The rows that touch `range`, once they have caught up with the document. */
  async at({ uri }: vscode.TextDocument, range: vscode.Range): Promise<Problem[]> {
    if (!this.byFile.has(uri.toString())) return [];
    await this.workspace.settled();
    await this.published;
    return this.byFile.get(uri.toString())?.filter(({ diagnostic }) => diagnostic.range.intersection(range)) ?? [];
  }

  /** Gives up once a newer audit has arrived. */
  private collect(): Problem[] | undefined {
    const { audit, files } = this.workspace;
    const flagged = audit.servers.filter(({ findings, listing }) => findings.length > 0 || listing?.gaps.length);
    const most = Math.min(MOST_PER_SERVER, Math.ceil(MOST_ROWS / flagged.length));
    const problems = [...files.values()].map(configProblems);
    for (const server of flagged) {
      problems.push(serverProblems(this.workspace, server, most));
      if (this.workspace.audit !== audit) return undefined;
    }
    return problems.flat();
  }

  private async publish(): Promise<void> {
    const problems = await Promise.resolve(this.collect());
    if (!problems) return;
    const { files, configs } = this.workspace;
    // A config that was edited meanwhile keeps its markers, which the editor moves with the text.
    const outdated = new Set(
      [...files].filter(([, config]) => !configs.isCurrent(config)).map(([file]) => vscode.Uri.file(file).toString()),
    );
    const byFile = groupBy(problems, ({ uri }) => uri.toString());
    for (const file of new Set([...this.byFile.keys(), ...byFile.keys()])) {
      if (outdated.has(file)) byFile.set(file, []);
      else
        this.collection.set(
          vscode.Uri.parse(file),
          byFile.get(file)?.map(({ diagnostic }) => diagnostic),
        );
    }
    this.byFile = byFile;
  }
}
