const STORAGE_KEY = "typein-theme";

function setTheme(theme: string | null): void {
  if (theme === "light" || theme === "dark") document.documentElement.dataset.theme = theme;
}

/** Storage may be refused; the system's theme then serves, and a choice lasts until the page is closed. */
function ignoringRefusal(action: () => void): void {
  try {
    action();
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

export function applyTheme(): void {
  ignoringRefusal(() => setTheme(localStorage.getItem(STORAGE_KEY)));
}

export function toggleTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = (document.documentElement.dataset.theme ?? system) === "dark" ? "light" : "dark";
  setTheme(theme);
  ignoringRefusal(() => localStorage.setItem(STORAGE_KEY, theme));
}
