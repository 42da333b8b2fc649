export function TeamName({ name, color }: { name: string; color: string }) {
  return (
    <span class="team-name">
      <i class="team-swatch" style={{ background: color }} />
      <bdi class="truncate">{name}</bdi>
    </span>
  );
}
