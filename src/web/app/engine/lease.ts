// How a busy worker learns that it must stop.
//
// It cannot hear a message until its job ends, and shared memory needs headers that a plain file
// host does not send. But it can see whether a blob address that the page made is still there.
// Nothing goes over the network.

export function grantLease(): string {
  return URL.createObjectURL(new Blob());
}

export function revokeLease(lease: string): void {
  URL.revokeObjectURL(lease);
}

/** For workers only, since it blocks. */
export function holdsLease(lease: string): boolean {
  const request = new XMLHttpRequest();
  request.open('GET', lease, false);
  try {
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}
