import type * as vscode from 'vscode';
import type { Pages } from './documents/pages';
import type { Reviews } from './documents/review';
import type { Workspace } from './model/workspace';
import type { Problems } from './problems/problems';
import type { Tree } from './tree/tree';

/** The parts that every feature is given. */
export interface Toolvet {
  readonly context: vscode.ExtensionContext;
  /** Hostile text goes through `plainText` first. */
  readonly log: vscode.LogOutputChannel;
  readonly workspace: Workspace;
  readonly tree: Tree;
  readonly problems: Problems;
  readonly pages: Pages;
  readonly reviews: Reviews;
}
