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

/** The page before a reload may take a moment to let go. */
const CLAIM_MS = 500;
const claimed = new Set<string>();

/**
 * Whether no other tab has this visit open. If so, it is this page's until the page is closed.
 *
 * Plain HTTP has no locks. There, `saveDraft` still keeps what another tab has saved.
 */
export function claimVisit(id: string): Promise<boolean> {
  return new Promise((resolve) => {
    if (claimed.has(id) || !("locks" in navigator)) {
      resolve(true);
      return;
    }
    const hold = (): Promise<never> => {
      claimed.add(id);
      resolve(true);
      return new Promise(() => undefined);
    };
    navigator.locks.request(`morphscope.${id}`, { signal: AbortSignal.timeout(CLAIM_MS) }, hold).catch(() => {
      resolve(false);
    });
  });
}

/**
 * Marks a history entry as a visit, and returns its id.
 *
 * With a `query` (which may be empty) the entry is a new one; without, it is the current one, at its own address.
 */
export function beginVisit(id: string | undefined, query: string | undefined): string {
  const visit = id ?? newId();
  void claimVisit(visit);
  if (query === undefined) {
    history.replaceState({ visit }, "");
  } else {
    history.pushState({ visit }, "", siteAddress() + query);
  }
  return visit;
}

/** Once a link or an example is edited, its address no longer says what is on the page. */
export function forgetAddress(): void {
  const search = location.search.replace(/^\?(example=.*|new)$/, "");
  if (location.hash !== "" || search !== location.search) {
    history.replaceState(history.state, "", siteAddress() + search);
  }
}
