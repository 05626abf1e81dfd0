import type { Command } from 'commander';
import { defineRewrite } from '../rewrite-configs';

export function define(command: Command): void {
  defineRewrite(command, 'protect');
}
