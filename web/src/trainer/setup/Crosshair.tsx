import { useStore } from "../../store";
import { settings } from "./settings";

const GAP = 4;

/** In the middle of its positioned parent. A dark outline keeps it clear on a white target. */
export function Crosshair() {
  const { crosshair, crosshairColor, crosshairSize: size } = useStore(settings);
  const arms = `M${GAP} 0h${size}M${-GAP} 0h${-size}M0 ${GAP}v${size}M0 ${-GAP}v${-size}`;
  const shapes = (
    <>
      {crosshair.startsWith("cross") && <path d={arms} />}
      {crosshair.endsWith("dot") && <circle r={crosshair === "dot" ? size / 6 : 0.5} />}
      {crosshair === "circle" && <circle r={size} fill="none" />}
    </>
  );
  return (
    <svg class="setup-crosshair" viewBox="-24 -24 48 48" aria-hidden="true">
      <g stroke="#000" stroke-width="4" stroke-linecap="square" opacity="0.7">
        {shapes}
      </g>
      <g stroke={crosshairColor} fill={crosshairColor} stroke-width="2">
        {shapes}
      </g>
    </svg>
  );
}
