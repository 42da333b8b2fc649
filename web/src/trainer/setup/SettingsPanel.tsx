/** The player's settings. A change holds at once, also in a paused run. */

import "./setup.css";
import { useStore } from "../../store";
import { Checkbox, SelectField } from "../../ui/fields";
import { Calibration } from "./Calibration";
import { Crosshair } from "./Crosshair";
import { choicesOf, NumberField, Slider } from "./controls";
import { CROSSHAIRS, LIMITS, SCALES, type Scale, sensitivityOn, settings } from "./settings";

function bound(name: keyof typeof LIMITS) {
  const onChange = (value: number) => settings.change({ [name]: value });
  return { value: settings.value[name], limits: LIMITS[name], onChange };
}

function MouseSettings() {
  const current = useStore(settings);
  const scales = Object.keys(SCALES) as Scale[];
  const others = scales.filter((scale) => scale !== current.scale);
  const rescale = (scale: Scale) =>
    settings.change({ scale, sensitivity: sensitivityOn(scale, current) });
  return (
    <section class="stack" aria-label="Mouse">
      <h3 class="eyebrow">Mouse</h3>
      <SelectField
        label="Scale"
        value={current.scale}
        choices={scales.map((value) => ({ value, label: SCALES[value].label }))}
        onChange={(scale) => rescale(scale as Scale)}
      />
      <div class="setup-pair">
        <NumberField label="Sensitivity" {...bound("sensitivity")} />
        <NumberField label="DPI" {...bound("dpi")} />
      </div>
      <p class="hint">
        {others
          .map((scale) => `${SCALES[scale].label}: ${sensitivityOn(scale, current)}`)
          .join(" · ")}
      </p>
      <Checkbox
        label="Invert up and down"
        checked={current.inverted}
        onChange={(inverted) => settings.change({ inverted })}
      />
    </section>
  );
}

function ViewSettings() {
  const { crosshair, crosshairColor } = useStore(settings);
  return (
    <section class="stack" aria-label="View">
      <h3 class="eyebrow">View</h3>
      <div class="setup-sight">
        <SelectField
          label="Crosshair"
          value={crosshair}
          choices={choicesOf(CROSSHAIRS)}
          onChange={(crosshair) => settings.change({ crosshair })}
        />
        <input
          type="color"
          aria-label="Crosshair colour"
          value={crosshairColor}
          onInput={(event) => settings.change({ crosshairColor: event.currentTarget.value })}
        />
        <div class="setup-sample">
          <Crosshair />
        </div>
      </div>
      <Slider label="Crosshair size" {...bound("crosshairSize")} />
      <Slider label="Field of view" unit="°" {...bound("fieldOfView")} />
      <p class="hint">Across a 16:9 screen. Counter-Strike has 106°, and Valorant 103°.</p>
    </section>
  );
}

function SoundSettings() {
  useStore(settings);
  return (
    <section class="stack" aria-label="Sound">
      <h3 class="eyebrow">Sound</h3>
      <Slider label="Song and metronome" unit="%" {...bound("musicVolume")} />
      <Slider label="Hit sounds" unit="%" {...bound("effectsVolume")} />
      <Slider label="Audio offset" unit=" ms" {...bound("audioOffset")} />
      <Calibration />
    </section>
  );
}

export function SettingsPanel() {
  return (
    <div class="setup-settings">
      <MouseSettings />
      <ViewSettings />
      <SoundSettings />
    </div>
  );
}
