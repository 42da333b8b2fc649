import { player } from "../api/player";
import { useIsOperator } from "../api/session";
import { useStore } from "../store";

/** Tells whether this visitor may change or delete a town or a map. */
export function useMayChange(): (desk: { owner: string | null }) => boolean {
  const own = useStore(player)?.id;
  const isOperator = useIsOperator();
  return ({ owner }) => isOperator || owner === own;
}
