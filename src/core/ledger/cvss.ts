import { UserError } from '../errors';
import type { Severity } from '../findings/severity';

const IMPACT = { H: 0.56, L: 0.22, N: 0 };

/** The weights of CVSS 3.1, section 7.4. Those of PR are for an unchanged scope. */
const BASE: Readonly<Record<string, Readonly<Record<string, number>>>> = {
  AV: { N: 0.85, A: 0.62, L: 0.55, P: 0.2 },
  AC: { L: 0.77, H: 0.44 },
  PR: { N: 0.85, L: 0.62, H: 0.27 },
  UI: { N: 0.85, R: 0.62 },
  S: { U: 0, C: 1 },
  C: IMPACT,
  I: IMPACT,
  A: IMPACT,
};
const PRIVILEGES_WITH_CHANGED_SCOPE: Readonly<Record<string, number>> = { N: 0.85, L: 0.68, H: 0.5 };

/** Temporal and environmental metrics are valid in a vector, and leave the base score alone. */
const VALUES = new Map<string, string>([
  ...Object.entries(BASE).flatMap(([metric, weights]) => {
    const letters = Object.keys(weights).join('');
    return [
      [metric, letters],
      [`M${metric}`, `X${letters}`],
    ] as const;
  }),
  ...Object.entries({ E: 'XHFPU', RL: 'XUWTO', RC: 'XCRU', CR: 'XHML', IR: 'XHML', AR: 'XHML' }),
]);

function metricsOf(vector: string): Map<string, string> {
  const parts = vector
    .trim()
    .replace(/^CVSS:3\.1\//, '')
    .split('/');
  const metrics = new Map<string, string>();
  for (const part of parts) {
    const [, metric = '', value = ''] = /^([a-z]{1,4})(?::(.*))?$/is.exec(part) ?? [];
    const allowed = VALUES.get(metric);
    if (metric === 'CVSS') throw new UserError('The CVSS vector must be of version 3.1.');
    if (!allowed)
      throw new UserError(
        metric
          ? `The CVSS vector has an unknown metric, ${metric}.`
          : 'The CVSS vector must be METRIC:VALUE pairs, joined by "/".',
      );
    if (metrics.has(metric)) throw new UserError(`The CVSS vector gives the metric ${metric} twice.`);
    if (value.length !== 1 || !allowed.includes(value))
      throw new UserError(`The CVSS metric ${metric} must be one of ${[...allowed].join(', ')}.`);
    metrics.set(metric, value);
  }
  const missing = Object.keys(BASE).filter((metric) => !metrics.has(metric));
  if (missing.length > 0) throw new UserError(`The CVSS vector lacks the metric ${missing.join(', ')}.`);
  return metrics;
}

/** Up to one decimal, in integers, so that a floating-point error cannot add a tenth. */
function roundUp(score: number): number {
  return Math.ceil(Math.round(score * 100_000) / 10_000) / 10;
}

/** Throws a UserError that names the metric at fault. */
export function cvssBaseScore(vector: string): number {
  const metrics = metricsOf(vector);
  const weight = (metric: string, weights = BASE[metric]): number => weights?.[metrics.get(metric) ?? ''] ?? 0;
  const scopeChanges = weight('S') === 1;
  const loss = 1 - (1 - weight('C')) * (1 - weight('I')) * (1 - weight('A'));
  const impact = scopeChanges ? 7.52 * (loss - 0.029) - 3.25 * (loss - 0.02) ** 15 : 6.42 * loss;
  const exploitability =
    8.22 *
    weight('AV') *
    weight('AC') *
    weight('UI') *
    weight('PR', scopeChanges ? PRIVILEGES_WITH_CHANGED_SCOPE : BASE.PR);
  return impact <= 0 ? 0 : roundUp(Math.min((scopeChanges ? 1.08 : 1) * (impact + exploitability), 10));
}

export function severityOfScore(score: number): Severity {
  if (score >= 7) return score >= 9 ? 'critical' : 'high';
  return score >= 4 ? 'medium' : score > 0 ? 'low' : 'info';
}
