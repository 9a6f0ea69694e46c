import type { ReactNode } from 'react';
import { Field } from '../ui/controls.js';
import type { FormField } from './split-form.js';

interface Props {
  field: FormField;
  value: string;
  onChange: (value: string) => void;
}

export function SplitField({ field: { label, type, hint, usual, choices = {} }, value, onChange }: Props): ReactNode {
  if (type === 'checkbox') {
    return (
      <label className="row">
        <input
          type="checkbox"
          checked={Boolean(value)}
          onChange={({ target }) => onChange(target.checked ? 'yes' : '')}
        />
        {label}
      </label>
    );
  }
  // Uncontrolled, so that a field can be emptied on the way to another value without its usual one coming back.
  const control = {
    defaultValue: value,
    onChange: ({ target }: { target: { value: string } }) => onChange(target.value),
  };
  return (
    <Field label={label} hint={hint}>
      {type === 'choice' ? (
        <select {...control}>
          {Object.entries(choices).map(([choice, words]) => (
            <option key={choice} value={choice}>
              {words}
            </option>
          ))}
        </select>
      ) : type === 'lines' ? (
        <textarea {...control} rows={2} wrap="off" spellCheck={false} />
      ) : (
        <input {...control} type={type} step="any" placeholder={usual ?? (type === 'number' ? 'Default' : undefined)} />
      )}
    </Field>
  );
}
