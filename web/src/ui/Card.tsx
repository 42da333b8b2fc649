import type { ComponentChildren } from "preact";

interface CardProps {
  title?: string;
  /** Shown across from the title. */
  actions?: ComponentChildren;
  children: ComponentChildren;
}

export function Card({ title, actions, children }: CardProps) {
  return (
    <section class="card" aria-label={title}>
      {title && (
        <header class="section-heading">
          <h2>{title}</h2>
          {actions}
        </header>
      )}
      {children}
    </section>
  );
}
