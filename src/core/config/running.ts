import { evaluatesText, isInterpreter, isRuntime, type Command } from './commands';
import type { Word } from './entry';
import { launchedWords } from './package';

// The parts of a launch that decide which code runs. None of them is masked for its name or its looks.

/** Each program, and the package, file or code that it is given. A shell's script counts by its own commands. */
export function runningWords(commands: readonly Command[]): Word[] {
  return commands.flatMap((command) => {
    const { program, head, args } = command;
    const operand = isInterpreter(program) ? args.find(({ text }) => !/^-|^\/\w$/.test(text)) : undefined;
    const isScript = !operand || (!isRuntime(program) && /\s/.test(operand.text));
    return [head, ...launchedWords(command), ...(isScript ? [] : [operand])];
  });
}

/** The arguments of a launch that pipes text into an interpreter, any of which may be that text. */
export function pipedWords(commands: readonly Command[]): Word[] {
  const pipesCode = commands.some(({ joint, program }) => joint === '|' && isInterpreter(program));
  return pipesCode ? commands.flatMap(({ args }) => args) : [];
}

/** The names of the variables that may end up as a program or as code. */
export function runningVariables(commands: readonly Command[]): Set<string> {
  return new Set(
    [...runningWords(commands), ...pipedWords(commands)].flatMap(({ text }) =>
      /[$%]/.test(text) || evaluatesText(text) ? (text.match(/\w+/g) ?? []) : [],
    ),
  );
}
