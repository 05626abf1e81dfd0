/** What a 401 or 403 asks for in its `WWW-Authenticate` header. */
export interface Challenge {
  readonly resourceMetadata?: string;
  readonly scope?: string;
  readonly error?: string;
}

export function challengeOf({ headers }: Response): Challenge {
  const header = headers.get('www-authenticate') ?? '';
  const parameter = (name: string): string | undefined =>
    new RegExp(`(?:^|[\\s,])${name} ?= ?(?:"([^"]+)"|([^\\s,"]+))`, 'i').exec(header)?.slice(1).join('');
  return { resourceMetadata: parameter('resource_metadata'), scope: parameter('scope'), error: parameter('error') };
}
