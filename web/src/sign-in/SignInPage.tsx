import "./sign-in.css";
import { useState } from "preact/hooks";
import { useAction } from "../api/hooks";
import { session, signIn } from "../api/session";
import { navigate, useAddress } from "../app/router";
import { useStore } from "../store";
import { Button } from "../ui/Button";
import { Card } from "../ui/Card";
import { TextField } from "../ui/fields";
import { submitting } from "../ui/form";
import { Icon } from "../ui/Icon";
import { EmptyState } from "../ui/states";

/** Where `?next=` leads, as long as that is within the viewer. */
function useDestination(): string {
  const { searchParams, origin } = useAddress();
  const next = searchParams.get("next") ?? "";
  return next.startsWith("/") ? origin + next : "/";
}

function SignInForm() {
  const [key, setKey] = useState("");
  const destination = useDestination();
  const submit = useAction(async () => {
    await signIn(key.trim());
    navigate(destination, { replace: true });
  });

  return (
    <form class="stack" onSubmit={submitting(submit.run)}>
      <span class="state-icon tone-live">
        <Icon name="lock" />
      </span>
      <h1>Operator sign-in</h1>
      <p class="muted">
        Anyone can watch. To start and steer matches, give the key that the services were started
        with, in <code>FRACAS_KEY</code> or <code>--key-file</code>.
      </p>
      <TextField
        label="Operator key"
        type="password"
        autocomplete="current-password"
        required
        hint="It is kept until you close this tab."
        error={submit.error?.message}
        value={key}
        onChange={setKey}
      />
      <Button type="submit" variant="primary" busy={submit.busy}>
        Sign in
      </Button>
    </form>
  );
}

export function SignInPage() {
  const info = useStore(session);
  const destination = useDestination();
  if (info?.role === "operator") {
    return (
      <EmptyState isPage icon="check" title="You are the operator">
        <p>
          {info.key_required
            ? "This tab holds the key."
            : "These services have no key, so there is nothing to sign in to."}
        </p>
        <a class="button" href={destination}>
          Continue
        </a>
      </EmptyState>
    );
  }
  return (
    <div class="sign-in">
      <Card>
        <SignInForm />
      </Card>
    </div>
  );
}
