/** A link that should look like a button takes the same classes: `<a class="button">`. */

import type { ButtonHTMLAttributes } from "preact";
import { Icon, type IconName } from "./Icon";

interface ButtonProps extends ButtonHTMLAttributes<HTMLButtonElement> {
  variant?: "primary" | "quiet" | "danger";
  small?: boolean;
  large?: boolean;
  /** With no children, also give an `aria-label`. */
  icon?: IconName;
  /** Shows a spinner. The button keeps the keyboard's focus, which a disabled one would lose. */
  busy?: boolean;
}

export function Button({ variant, small, large, icon, busy, children, ...rest }: ButtonProps) {
  const looks = [variant, small && "small", large && "large", !children && "square"].filter(
    Boolean,
  );
  const classes = ["button", ...looks.map((look) => `button-${look}`)];
  return (
    <button type="button" class={classes.join(" ")} aria-busy={busy} {...rest}>
      {busy ? <span class="spinner" /> : icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
