import type { Command } from './commands';
import { oneOf, readOptions, sliceWord, type Arguments } from './words';

const isEngine = oneOf('docker podman nerdctl finch');
const engineTakesValue = oneOf('-H --host -c --context --config -l --log-level --connection --url');
/** Nearly every other option of `run` takes a value. */
const isSwitch =
  oneOf(`--rm --init --interactive --tty --detach --privileged --read-only --publish-all --quiet --replace
  --no-healthcheck --oom-kill-disable --sig-proxy --disable-content-trust --use-api-socket --env-host --rmi`);

/** The options of `docker run`, then the image and its command. */
export function containerRun({ program, args }: Command): Arguments | undefined {
  if (!isEngine(program)) return undefined;
  const { operands } = readOptions(args, engineTakesValue);
  const [verb, ...rest] = operands[0]?.text === 'container' ? operands.slice(1) : operands;
  if (verb?.text !== 'run') return undefined;
  const split = rest.flatMap((word) =>
    /^-[ev][^=]/.test(word.text) ? [sliceWord(word, 0, 2), sliceWord(word, 2)] : word,
  );
  return readOptions(split, (option) =>
    option.startsWith('--') ? !isSwitch(option) : /^-[ditPq]*[acehlmpuvw]$/.test(option),
  );
}
