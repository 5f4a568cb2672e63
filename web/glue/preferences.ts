// What the user prefers, whatever the case: the theme, and whether the editor shows types.

const THEME_KEY = "morphscope.theme";
const TYPES_KEY = "morphscope.types";

export function hidesTypes(): boolean {
  let hides = false;
  withStorage((storage) => (hides = storage.getItem(TYPES_KEY) === "hidden"));
  return hides;
}

export function rememberHidesTypes(hides: boolean): void {
  withStorage((storage) => {
    storage.setItem(TYPES_KEY, hides ? "hidden" : "shown");
  });
}

/** Switching back to the system's own theme forgets the choice, so that the page follows the system again. */
export function switchTheme(): void {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (dataset.theme ?? system) === "dark" ? "light" : "dark";
  if (next === system) {
    delete dataset.theme;
  } else {
    dataset.theme = next;
  }
  withStorage((storage) => {
    if (next === system) {
      storage.removeItem(THEME_KEY);
    } else {
      storage.setItem(THEME_KEY, next);
    }
  });
}

export function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {
    // Blocked or full: the choice lasts until the page is closed.
  }
}

withStorage((storage) => {
  const theme = storage.getItem(THEME_KEY);
  if (theme !== null) {
    document.documentElement.dataset.theme = theme;
  }
});
