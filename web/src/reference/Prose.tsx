/** Text from a description, in which backticks mark code. */
export function Prose({ text }: { text?: string }) {
  if (!text) {
    return null;
  }
  const pieces = text.split("`");
  return (
    <span class="prose">
      {pieces.map((piece, index) => (index % 2 ? <code key={index}>{piece}</code> : piece))}
    </span>
  );
}
