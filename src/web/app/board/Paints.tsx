/** The gradients that every drawing on the page shares. Their colours are in the style sheet. */
export function Paints() {
  return (
    <svg class="paints" aria-hidden="true">
      <defs>
        {['peg', 'picked', 'won'].map((name) => (
          <radialGradient key={name} id={`paint-${name}`} cx="0.36" cy="0.28" r="0.8">
            <stop offset="0" class="shine" />
            <stop offset="0.3" class="body" />
            <stop offset="1" class="shade" />
          </radialGradient>
        ))}
        <linearGradient id="paint-socket" x2="0" y2="1">
          <stop offset="0" class="shade" />
          <stop offset="1" class="body" />
        </linearGradient>
        <radialGradient id="paint-sheen" cx="0.3" cy="0.15" r="0.75">
          <stop offset="0" class="shine" />
          <stop offset="0.75" class="shade" />
        </radialGradient>
      </defs>
    </svg>
  );
}
