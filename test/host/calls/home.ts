import path from 'node:path';
import { scratch } from '../../support/scratch';

/** Gives each test of the suite an empty home folder, with Toolvet's folder in it. */
export function useScratchHome() {
  const names = ['HOME', 'USERPROFILE', 'TOOLVET_HOME'];
  const before = names.map((name) => process.env[name]);
  let home = '';
  beforeEach(() => {
    home = scratch();
    Object.assign(process.env, { HOME: home, USERPROFILE: home, TOOLVET_HOME: path.join(home, 'state') });
  });
  after(() =>
    names.forEach((name, index) => {
      if (before[index] === undefined) delete process.env[name];
      else process.env[name] = before[index];
    }),
  );
  return () => home;
}
