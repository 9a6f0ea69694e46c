import { Search } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useId, useState } from 'react';
import { AssetsDocument } from '../api/generated.js';
import { useApi } from '../api/hooks.js';
import { useSettled } from '../shell/address.js';
import { Thumbnail } from '../ui/pictures.js';

const SUGGESTIONS = 8;

interface Props {
  label: string;
  value: string | undefined;
  onPick: (id: string) => void;
}

/** Suggests assets by part of their ID. Enter without a suggestion takes the text itself: a checksum, or an entity. */
export function AssetPicker({ label, value = '', onPick }: Props): ReactNode {
  const id = useId();
  /** Undefined while the list is closed. */
  const [typed, setTyped] = useState<string>();
  const [active, setActive] = useState(-1);
  const sought = useSettled(typed ?? '');
  const isOpen = typed !== undefined;
  const query = useApi(
    AssetsDocument,
    { filter: { idContains: sought || null }, first: SUGGESTIONS },
    { enabled: isOpen },
  );
  const assets = (isOpen && sought === typed && query.data?.assets.nodes) || [];

  function type(text: string | undefined): void {
    setTyped(text);
    setActive(-1);
  }

  function pick(chosen: string): void {
    onPick(chosen);
    type(undefined);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Enter') pick(assets[active]?.id ?? typed ?? value);
    else if (event.key === 'Escape') type(undefined);
    else if (event.key === 'ArrowDown' && !isOpen) type(value);
    else if (event.key === 'ArrowDown') setActive(Math.min(active + 1, assets.length - 1));
    else if (event.key === 'ArrowUp') setActive(Math.max(active - 1, -1));
    else return;
    event.preventDefault();
  }

  return (
    <div className="field picker">
      <label htmlFor={id}>{label}</label>
      <div className="with-icon">
        <Search />
        <input
          id={id}
          role="combobox"
          aria-expanded={isOpen}
          aria-controls={`${id}-list`}
          aria-activedescendant={assets[active] && `${id}-${active}`}
          autoComplete="off"
          spellCheck={false}
          placeholder="Part of an ID, a SHA-256, or kind:key"
          value={typed ?? value}
          onChange={(event) => type(event.target.value)}
          onClick={() => !value && !isOpen && type('')}
          onBlur={() => type(undefined)}
          onKeyDown={onKeyDown}
        />
      </div>
      <div id={`${id}-list`} role="listbox" aria-label="Suggestions" hidden={!isOpen}>
        {assets.map((asset, i) => (
          <div
            key={asset.id}
            id={`${id}-${i}`}
            role="option"
            tabIndex={-1}
            aria-selected={i === active}
            className="row"
            onMouseDown={() => pick(asset.id)}
          >
            <Thumbnail asset={asset} />
            <span className="grow">{asset.id}</span>
          </div>
        ))}
        {assets.length === 0 && (
          <p className="muted">
            {query.error?.message ??
              (query.data && sought === typed ? 'No ID contains that. Enter takes it as typed.' : 'Searching…')}
          </p>
        )}
      </div>
    </div>
  );
}
