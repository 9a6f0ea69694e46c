import { type ComponentProps, type ReactNode, useEffect, useId, useRef } from 'react';

type Option<Value> = readonly [value: Value, text: ReactNode];

interface Choice<Value> {
  label: string;
  options: readonly Option<Value>[];
  value: Value;
  onChange: (value: Value) => void;
}

export function Select<Value extends string>({ label, options, value, onChange }: Choice<Value>): ReactNode {
  const id = useId();
  return (
    <span className="select">
      <label htmlFor={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.target.value as Value)}>
        {!options.some(([option]) => option === value) && <option value={value}>{value}</option>}
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </span>
  );
}

/** A few choices that are all in sight. */
export function Segments<Value extends string>({ label, options, value, onChange }: Choice<Value>): ReactNode {
  return (
    <fieldset className="segments" aria-label={label}>
      {options.map(([option, text]) => (
        <button key={option} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {text}
        </button>
      ))}
    </fieldset>
  );
}

export function Field({ label, hint, children }: { label: string; hint?: string; children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child.
    <label className="field">
      <span>{label}</span>
      {children}
      {hint && <small>{hint}</small>}
    </label>
  );
}

type FormProps = Omit<ComponentProps<'form'>, 'onSubmit'> & { onSubmit: (fields: Record<string, string>) => void };

export function Form({ onSubmit, ...props }: FormProps): ReactNode {
  return (
    <form
      {...props}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>);
      }}
    />
  );
}

/** Modal for as long as it is rendered. The browser holds the focus inside and closes it on Escape. */
export function Dialog(props: { title: string; onClose: () => void; children: ReactNode }): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current!.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={props.title} onClose={props.onClose}>
      <div className="stack">
        <h2>{props.title}</h2>
        {props.children}
      </div>
    </dialog>
  );
}

/** A dialog's last row: Cancel, and the one thing that it is for. */
export function DialogActions(props: ComponentProps<'button'>): ReactNode {
  return (
    <div className="row end">
      <button type="button" className="button" onClick={(event) => event.currentTarget.closest('dialog')!.close()}>
        Cancel
      </button>
      <button type="button" className="button primary" {...props} />
    </div>
  );
}
