import type * as vscode from 'vscode';
import type { ServerAudit } from '../../core/audit/audit';
import type { FindingGroup } from '../../core/catalogue/group';
import type { Item } from '../../core/listing/item';

/** A row of the tree. Commands in its menu are given the row itself. */
export interface Row {
  /** The first word of its context value: `server`, `item`, `finding`, or a feature's own. */
  readonly kind: string;
  /** Tells it from its siblings, and stays the same across audits, so that a refresh keeps it expanded. */
  readonly key: string;
  /** Hostile, like `description`: the tree encodes both. */
  readonly label: string;
  readonly description?: string;
  readonly icon: vscode.ThemeIcon;
  /** What the icon says, for a screen reader, where the text does not. */
  readonly spoken?: string;
  readonly tags?: readonly Tag[];
  /** Run on a click, and given the row. It must not start or approve anything. */
  readonly command?: string;
  readonly expanded?: boolean;
  readonly children?: () => readonly Row[];
  readonly tooltip?: () => vscode.MarkdownString | Promise<vscode.MarkdownString>;
  readonly server?: ServerAudit;
  readonly item?: Item;
  readonly story?: FindingGroup;
}

/** `context` joins the row's context value, for `viewItem =~ /\bword\b/` in menus; `words` join its description. */
export interface Tag {
  readonly context: string;
  readonly words?: string;
  /** Leads the description, for what must show in a narrow sidebar too. */
  readonly lead?: string;
}

/** What a feature adds to the tree. It calls `redraw` when that changes. */
export interface TreeContribution {
  /** After the servers. */
  roots?(): readonly Row[];
  /** Under a server, before its definitions. */
  serverRows?(server: ServerAudit): readonly Row[];
  tags?(row: Row): readonly Tag[];
}
