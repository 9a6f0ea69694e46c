import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { hasCode, signIn } from '../api/client.js';
import { queries } from '../api/hooks.js';
import { Field, Form } from '../ui/controls.js';
import { Failure } from '../ui/states.js';

/** Marks that there is a session to end. The session's cookie cannot be seen from here. */
export const SIGNED_IN = 'unseen-signed-in';

export function SignIn(): ReactNode {
  const session = useMutation({
    mutationFn: signIn,
    onSuccess: () => {
      localStorage.setItem(SIGNED_IN, 'yes');
      return queries.resetQueries();
    },
  });
  return (
    <main className="sign-in">
      <title>Sign in · Unseen</title>
      <Form className="card stack" onSubmit={({ token }) => session.mutate(token!)}>
        <h1 className="brand">
          <img src="/logo.svg" alt="" /> Sign in to Unseen
        </h1>
        <Field label="Token" hint="Ask whoever runs this server for one. Your reviews are recorded in its name.">
          <input name="token" type="password" autoComplete="current-password" required />
        </Field>
        {/* The server's remedy is for programs. */}
        <Failure
          error={hasCode(session.error, 'UNAUTHENTICATED') ? new Error(session.error!.message) : session.error}
        />
        <button type="submit" className="button primary" disabled={session.isPending}>
          Sign in
        </button>
      </Form>
    </main>
  );
}
