import type * as vscode from 'vscode';

/** Besides those of the last addition. */
const MOST_KEPT = 500;

/** The latest of some short tokens, kept across reloads. */
export class Memory {
  private tokens: ReadonlySet<string>;

  constructor(
    private readonly state: vscode.Memento,
    private readonly key: string,
  ) {
    this.tokens = new Set(state.get<string[]>(key));
  }

  get isEmpty(): boolean {
    return this.tokens.size === 0;
  }

  has(token: string): boolean {
    return this.tokens.has(token);
  }

  add(tokens: readonly string[]): void {
    if (tokens.every((token) => this.has(token))) return;
    this.tokens = new Set([...[...this.tokens].slice(-MOST_KEPT), ...tokens]);
    void this.state.update(this.key, [...this.tokens]);
  }
}
