/** The layout that a live match and a replay share: the arena, and all that is shown around it. */

import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { Playback } from "../stream/moment";
import { toggleFullScreen } from "../ui/full-screen";
import { type KeyBinding, useKeys } from "../ui/keys";
import { LoadingState } from "../ui/states";
import type { Cast } from "./cast";
import type { MatchFrame } from "./frames";
import { Banners } from "./hud/Banners";
import { DebugPanel } from "./hud/DebugPanel";
import { Feed } from "./hud/Feed";
import { MatchHeading } from "./hud/MatchHeading";
import { PlayerCard } from "./hud/PlayerCard";
import { ScoreBar } from "./hud/ScoreBar";
import { Scoreboard } from "./hud/Scoreboard";
import { Standings } from "./hud/Standings";
import { KeyHelp, ViewControls } from "./hud/ViewControls";
import type { Match } from "./model";
import { useStage } from "./stage";
import { useView, viewBindings } from "./view-state";

interface BroadcastProps {
  match: Match;
  cast: Cast;
  playback: Playback<MatchFrame>;
  /** Whether the service can be asked about the present. */
  isLive: boolean;
  /** Beside the title, and across from it. */
  status: ComponentChildren;
  actions?: ComponentChildren;
  /** Says over the arena why it stands still. */
  trouble?: string;
  /** Under the arena. */
  controls(frame: MatchFrame): ComponentChildren;
  /** Under the final standings. */
  finale: ComponentChildren;
  bindings?: KeyBinding[];
  /** A jump to each round that was opened, and then one to the end. */
  chapters?: (() => void)[];
}

export function Broadcast(props: BroadcastProps) {
  const { match, cast, playback, isLive, trouble } = props;
  const root = useRef<HTMLDivElement>(null);
  const view = useView(cast.setup.players.length);
  const { canvas, frame, seatUnder } = useStage(playback, cast, view);
  cast.rename(match.players);
  const followClicked = (event: MouseEvent) => {
    const seat = seatUnder(event);
    if (seat !== undefined) {
      view.follow(seat);
    }
  };
  const onFullScreen = () => toggleFullScreen(root.current);
  const bindings = [...(props.bindings ?? []), ...viewBindings(view, onFullScreen)];
  useKeys(bindings);

  const shown = frame && { cast, frame };
  return (
    <div ref={root} class="match" data-tick={frame?.tick} data-phase={frame?.round?.phase}>
      <MatchHeading {...props} frame={frame} />
      <div class="match-score">{shown && <ScoreBar {...shown} />}</div>
      <div class="match-stage">
        <canvas ref={canvas} role="img" aria-label="The arena" onClick={followClicked} />
        {!shown && !trouble && <LoadingState label="Joining the match" />}
        {shown && view.camera === "player" && <PlayerCard {...shown} match={match} view={view} />}
        {shown && <Banners {...shown} />}
        {shown && <Standings {...shown} match={match} finale={props.finale} />}
        {trouble && (
          <p class="match-trouble" role="status">
            <span class="spinner" />
            {trouble}
          </p>
        )}
        {view.showsHelp && <KeyHelp bindings={bindings} onClose={() => view.toggle("showsHelp")} />}
      </div>
      <div class="match-controls">
        {frame && props.controls(frame)}
        <ViewControls view={view} onFullScreen={onFullScreen} />
      </div>
      <aside class="match-side">
        {shown && view.showsDebug && (
          <DebugPanel {...shown} view={view} liveId={isLive ? match.id : undefined} />
        )}
        {shown && <Scoreboard {...shown} view={view} />}
        {shown && <Feed {...shown} />}
      </aside>
    </div>
  );
}
