import { useEffect, useEffectEvent } from 'react';

/** Single-key shortcuts, by lower-case `KeyboardEvent.key`. They rest while the user types or a dialog is open. */
export function useKeys(actions: Record<string, (() => void) | undefined>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    // A key that is held down must not pass verdicts on pairs that nobody has seen.
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const target = event.target as HTMLElement;
    if (target.matches('input:not([type=range]), select, textarea') || document.querySelector('dialog[open]')) return;
    if (target.matches('input') && event.key.startsWith('Arrow')) return;
    const action = actions[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    const listen = (event: KeyboardEvent): void => onKey(event);
    addEventListener('keydown', listen);
    return () => removeEventListener('keydown', listen);
  }, []);
}
