export const LOOPBACK_ONLY = ['-n', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];
