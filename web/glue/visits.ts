// A visit is one entry of the browser's history, and the draft that is worked on there.
// Its id lives in `history.state`, which survives a reload and is never sent anywhere.

export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (word) => word.toString(36)).join("");
}

export function siteAddress(): string {
  return location.origin + location.pathname;
}

export function currentVisit(): string | undefined {
  const state = history.state as { visit?: unknown } | null;
  return typeof state?.visit === "string" ? state.visit : undefined;
}

/**
 * Marks a history entry as a visit, and returns its id.
 *
 * With a `query` (which may be empty) the entry is a new one; without, it is the current one, at its own address.
 */
export function beginVisit(id: string | undefined, query: string | undefined): string {
  const visit = id ?? newId();
  if (query === undefined) {
    history.replaceState({ visit }, "");
  } else {
    history.pushState({ visit }, "", siteAddress() + query);
  }
  return visit;
}

/** Once a link or an example is edited, its address no longer says what is on the page. */
export function forgetAddress(): void {
  if (location.hash !== "" || location.search.startsWith("?example=")) {
    history.replaceState(history.state, "", siteAddress() + location.search.replace(/^\?example=.*/, ""));
  }
}
