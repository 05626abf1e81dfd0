import { canonical } from '../digest';
import type { Finding } from '../findings/finding';
import { inspect, type Subject } from '../rules/inspect';

function isSame(a: Subject, b: Subject | undefined): boolean {
  return a.id === b?.id && a.items === b.items && canonical(a.autoApproved ?? []) === canonical(b.autoApproved ?? []);
}

/** An `inspect` that judges again only when a listing or its approvals changed, which most edits of a config leave alone. */
export function rememberingInspect(): typeof inspect {
  let last: { listed: readonly Subject[]; findings: Finding[] } | undefined;
  return function (subjects, known) {
    if (known) return inspect(subjects, known);
    const listed = subjects.filter(({ items }) => items.length > 0);
    if (
      last?.listed.length !== listed.length ||
      !last.listed.every((subject, index) => isSame(subject, listed[index]))
    ) {
      last = { listed, findings: inspect(listed) };
    }
    return last.findings;
  };
}
