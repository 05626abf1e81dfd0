import type { Machine } from './machine';

/** The variables that a server may be given. Toolvet's own never enter it; names ignore case on Windows. */
export class Environment {
  private readonly variables = new Map<string, readonly [string, string]>();

  constructor(private readonly machine: Machine) {
    for (const [name, value] of Object.entries(machine.env)) {
      if (value !== undefined && !/^TOOLVET_/i.test(name)) this.set(name, value);
    }
  }

  get(name: string): string | undefined {
    return this.variables.get(this.keyOf(name))?.[1];
  }

  /** `null` unsets. */
  set(name: string, value: string | null): void {
    if (value === null) this.variables.delete(this.keyOf(name));
    else this.variables.set(this.keyOf(name), [name, value]);
  }

  toRecord(): Record<string, string> {
    return Object.fromEntries(this.variables.values());
  }

  isPath(name: string): boolean {
    return this.keyOf(name) === 'PATH';
  }

  private keyOf(name: string): string {
    return this.machine.platform === 'win32' ? name.toUpperCase() : name;
  }
}
