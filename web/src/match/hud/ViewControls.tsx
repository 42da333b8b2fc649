/** The buttons that change how the match is shown, and the list of keys. */

import { Button } from "../../ui/Button";
import type { IconName } from "../../ui/Icon";
import type { KeyBinding } from "../../ui/keys";
import type { View } from "../view-state";

const CAMERA_LABELS = { level: "Whole level", action: "Action", player: "Player" };

interface ToolProps {
  icon: IconName;
  label: string;
  isOn?: boolean;
  onClick(): void;
}

export function Tool({ icon, label, isOn, onClick }: ToolProps) {
  return (
    <Button
      small
      variant="quiet"
      icon={icon}
      title={label}
      aria-label={label}
      aria-pressed={isOn}
      onClick={onClick}
    />
  );
}

export function ViewControls({ view, onFullScreen }: { view: View; onFullScreen(): void }) {
  const { hasSound, showsDebug, showsHelp, toggle } = view;
  return (
    <div class="match-tools">
      <Button small variant="quiet" icon="camera" title="Camera" onClick={view.nextCamera}>
        {CAMERA_LABELS[view.camera]}
      </Button>
      <Tool
        icon={hasSound ? "sound" : "muted"}
        label="Sound"
        isOn={hasSound}
        onClick={() => toggle("hasSound")}
      />
      <Tool icon="bug" label="Debug panel" isOn={showsDebug} onClick={() => toggle("showsDebug")} />
      <Tool icon="keyboard" label="Keys" isOn={showsHelp} onClick={() => toggle("showsHelp")} />
      {document.fullscreenEnabled && (
        <Tool icon="expand" label="Full screen" onClick={onFullScreen} />
      )}
    </div>
  );
}

export function KeyHelp({ bindings, onClose }: { bindings: KeyBinding[]; onClose(): void }) {
  return (
    <section class="match-help" aria-label="Keys">
      <header>
        <h2 class="eyebrow">Keys</h2>
        <Tool icon="close" label="Close" onClick={onClose} />
      </header>
      <dl>
        {bindings.map(({ keys, caps, label }) => (
          <div key={label}>
            <dt>
              {(caps ?? keys.map((key) => key.toUpperCase())).map((cap) => (
                <kbd key={cap}>{cap}</kbd>
              ))}
            </dt>
            <dd>{label}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
