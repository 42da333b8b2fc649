import { useRef } from "preact/hooks";
import { CopyButton } from "../ui/CopyButton";

export function CodeSample({ language, text }: { language: string; text: string }) {
  const code = useRef<HTMLPreElement>(null);
  return (
    <figure class="code-sample">
      <figcaption>
        <span class="eyebrow">{language}</span>
        <CopyButton text={text} shown={code} />
      </figcaption>
      <pre ref={code}>{text}</pre>
    </figure>
  );
}
