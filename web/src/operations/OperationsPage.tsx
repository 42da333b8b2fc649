/** What each service is doing now, for the operator. */

import "./operations.css";
import { SERVICES, useIsOperator } from "../api/session";
import { useSignInLink } from "../ui/OperatorOnly";
import { PageHeading } from "../ui/PageHeading";
import { EmptyState } from "../ui/states";
import { RECENT_SECONDS, SHOWN_SECONDS } from "./history";
import { ServiceCard } from "./ServiceCard";

const LEAD = `Rates and times are of the last ${RECENT_SECONDS} seconds, and lines of the last ${SHOWN_SECONDS / 60} minutes. A time is an upper bound.`;

function SignedOut() {
  return (
    <div class="card">
      <EmptyState icon="lock" title="For the operator">
        <p>Rooms, connections, latency and tick lateness take the operator key.</p>
        <a class="button button-primary" href={useSignInLink()}>
          Sign in
        </a>
      </EmptyState>
    </div>
  );
}

export function OperationsPage() {
  const isOperator = useIsOperator();
  return (
    <div class="page-stack">
      <PageHeading title="Operations" lead={isOperator && LEAD} />
      {isOperator ? (
        SERVICES.map((name) => <ServiceCard key={name} service={name} />)
      ) : (
        <SignedOut />
      )}
    </div>
  );
}
