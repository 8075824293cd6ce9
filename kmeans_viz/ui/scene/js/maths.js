export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export const mix = (from, to, share) => from + (to - from) * share;

export const mixEach = (from, to, share) => from.map((value, i) => mix(value, to[i], share));

export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** `from` + `steps` × `direction`. */
export const along = (from, direction, steps) =>
  from.map((value, i) => value + direction[i] * steps);

export const apart = (a, b) => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
