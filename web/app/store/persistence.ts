import { signal } from "@preact/signals";

/** Whether the browser has promised not to clear the library when it is short of room. Unknown until it is asked. */
export const isPersistent = signal<boolean | undefined>(undefined);

let asking: Promise<void> | undefined;

/** Some browsers put the question to the user, so it waits until there is work to keep. */
export function askToPersist(): Promise<void> {
  const ask = async (): Promise<void> => {
    // Without HTTPS there is nobody to ask.
    isPersistent.value = (await navigator.storage?.persist?.().catch(() => false)) ?? false;
  };
  asking ??= ask();
  return asking;
}
