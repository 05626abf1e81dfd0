import pLimit from 'p-limit';
import type { InputDeclaration, ServerEntry } from '../../../core/config/entry';
import { labelText } from '../../../core/encode/label';
import type { ResolveContext } from '../../../host/config/resolve';
import type { Services } from '../services';
import { inputKeyOf, inputsOf } from '../workspace/stored-inputs';

export async function forgetInputs({ editor }: Services, entry: ServerEntry): Promise<void> {
  for (const input of inputsOf(entry)) await editor.changeSecret(inputKeyOf(entry, input), undefined);
}

async function ask(
  services: Services,
  input: InputDeclaration,
  { name }: ServerEntry,
  task: string,
): Promise<string | undefined> {
  const prompt = {
    title: labelText(`Toolvet: input "${input.id}" of ${name}`),
    prompt: labelText(input.description ?? input.id, 300),
    task,
  };
  if (input.type === 'promptString')
    return services.editor.input({ ...prompt, password: input.password, value: input.default });
  return (
    await services.pick(
      input.options,
      input.options.map((value) => ({ label: labelText(value) })),
      prompt,
    )
  )?.[0];
}

/**
 * Answers `${input:id}` for one scan. VS Code does not share the answers that it holds, so each is asked for once and kept
 * in secret storage. Prompts take turns, and hold up only the servers that need them.
 */
export function inputAnswerer(services: Services, task: string): NonNullable<ResolveContext['input']> {
  const { editor } = services;
  const [answers, inTurn] = [new Map<string, Promise<string | undefined>>(), pLimit(1)];
  const answer = async (key: string, input: InputDeclaration, entry: ServerEntry): Promise<string | undefined> => {
    const known = await editor.secret(key);
    if (known) return known;
    const given = await inTurn(() => ask(services, input, entry, task));
    if (given) await editor.changeSecret(key, given);
    return given;
  };
  return (input, entry) => {
    const key = inputKeyOf(entry, input.id);
    if (!answers.has(key)) answers.set(key, answer(key, input, entry));
    return answers.get(key) ?? Promise.resolve(undefined);
  };
}

/** Keeps the secret that a quick fix has just taken out of a config, so that the next scan need not ask for it. */
export function registerInputs(services: Services): void {
  services.command(
    'keepInput',
    ({ server, input }) =>
      server?.entry && input && services.editor.changeSecret(inputKeyOf(server.entry, input.id), input.value),
  );
}
