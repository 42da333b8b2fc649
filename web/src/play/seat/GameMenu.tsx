/** The scores, the controls and the way out. The match goes on behind it. */

import type { MatchFrame } from "../../match/frames";
import { Scoreboard } from "../../match/hud/Scoreboard";
import { isOver } from "../../match/model";
import { Button } from "../../ui/Button";
import { Confirm } from "../../ui/Confirm";
import { ControlsHelp } from "../ControlsHelp";
import { leaveMatchPage } from "../leave";
import type { Sitting } from "./sitting";

type Props = Sitting & { frame: MatchFrame; onClose(): void };

export function GameMenu({ match, cast, seat, frame, onClose }: Props) {
  return (
    <div class="match-veil play-menu">
      <section class="card" aria-label="Scores and controls">
        <Scoreboard cast={cast} frame={frame} />
        <ControlsHelp slots={cast.kitOf(seat)?.slots ?? []} />
        <footer class="row">
          <Button variant="primary" onClick={onClose}>
            Back to the game
          </Button>
          {!isOver(match) && (
            <Confirm
              label="Leave the match"
              confirmation={match.rating_pool ? "Leave, and come last" : "Leave"}
              act={() => leaveMatchPage(match.id)}
            />
          )}
        </footer>
      </section>
    </div>
  );
}
