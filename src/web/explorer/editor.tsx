import { json } from '@codemirror/lang-json';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { tags } from '@lezer/highlight';
import { graphql } from 'cm6-graphql';
import { basicSetup, EditorView } from 'codemirror';
import type { GraphQLSchema } from 'graphql';
import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';

const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.definitionKeyword, tags.modifier], color: 'var(--accent)' },
  { tag: [tags.string, tags.special(tags.string)], color: 'var(--good)' },
  { tag: [tags.number, tags.bool, tags.null, tags.variableName], color: 'var(--warn)' },
  { tag: [tags.comment, tags.punctuation, tags.attributeName], color: 'var(--muted)' },
]);

const THEME = EditorView.theme({
  '&': { height: '100%' },
  '&.cm-focused': { outline: '2px solid var(--accent)', outlineOffset: '-2px' },
  '.cm-scroller': { fontFamily: 'var(--mono)', fontSize: '12px', lineHeight: '1.65' },
  '.cm-gutters': { background: 'var(--surface)', color: 'var(--muted)', border: 'none' },
  '.cm-activeLine, .cm-activeLineGutter': { background: 'transparent' },
  '.cm-cursor': { borderColor: 'var(--ink)' },
  '.cm-selectionBackground': { background: 'var(--selection) !important' },
  '.cm-tooltip, .cm-panels': { background: 'var(--surface)', color: 'var(--ink)', border: '1px solid var(--edge)' },
});

interface Props {
  label: string;
  value: string;
  /** With it the text is GraphQL, completed and checked; without it, JSON. */
  schema?: GraphQLSchema;
  /** Without it the text is read-only. */
  onChange?: (text: string) => void;
}

export function Editor({ label, value, schema, onChange }: Props): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const changed = useEffectEvent((text: string) => onChange?.(text));
  const textNow = useEffectEvent(() => value);
  const isEditable = Boolean(onChange);

  useEffect(() => {
    // In a shadow root CodeMirror adopts its styles. Elsewhere it adds a <style>, which the server's policy blocks.
    const root = host.current!.shadowRoot ?? host.current!.attachShadow({ mode: 'open' });
    const editor = new EditorView({
      parent: root,
      root,
      doc: textNow(),
      extensions: [
        basicSetup,
        schema ? graphql(schema) : json(),
        syntaxHighlighting(COLOURS),
        THEME,
        EditorView.lineWrapping,
        EditorView.editable.of(isEditable),
        EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
        EditorView.updateListener.of((update) => update.docChanged && changed(update.state.doc.toString())),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, [label, schema, isEditable]);

  useEffect(() => {
    const { doc } = view.current!.state;
    if (doc.toString() !== value) view.current!.dispatch({ changes: { from: 0, to: doc.length, insert: value } });
  }, [value]);

  return <div ref={host} className="editor" />;
}
