import type { ComponentType, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { reportProblem } from "./notices.tsx";

/** A component that is fetched when it is first shown, so that the front page does without it. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  return (props: Props): JSX.Element | null => {
    const [Loaded, setLoaded] = useState<ComponentType<Props>>();
    useEffect(() => void load().then((loaded) => setLoaded(() => loaded), reportProblem), []);
    return Loaded ? <Loaded {...props} /> : null;
  };
}
