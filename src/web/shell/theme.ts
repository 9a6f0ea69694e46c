export type Theme = 'system' | 'light' | 'dark';

const KEY = 'unseen-theme';

export function chosenTheme(): Theme {
  return (localStorage.getItem(KEY) as Theme | null) ?? 'system';
}

export function applyTheme(theme = chosenTheme()): void {
  localStorage.setItem(KEY, theme);
  document.documentElement.dataset.theme = theme;
}
