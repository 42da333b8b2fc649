interface GaugeProps {
  label: string;
  /** From 0 to 1. */
  share: number;
  color?: string;
  children: string;
}

/** An item of a list: a name, a bar and a figure. */
export function Gauge({ label, share, color, children }: GaugeProps) {
  return (
    <li class="flock-gauge">
      {label}
      <span class="flock-gauge-track">
        <span style={{ width: `${share * 100}%`, background: color }} />
      </span>
      <span>{children}</span>
    </li>
  );
}
