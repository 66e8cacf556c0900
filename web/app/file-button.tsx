import type { ComponentChildren, JSX } from "preact";
import { reportProblem } from "./notices.tsx";

interface FileButtonProps {
  children: ComponentChildren;
  onFiles(files: File[]): Promise<void>;
}

export function FileButton({ children, onFiles }: FileButtonProps): JSX.Element {
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const files = [...(currentTarget.files ?? [])];
    // So that choosing the same file again counts as a change.
    currentTarget.value = "";
    onFiles(files).catch(reportProblem);
  };
  return (
    <label class="button">
      {children}
      <input type="file" class="unseen" multiple onChange={take} />
    </label>
  );
}
