import type { Remote } from "comlink";
import { useEffect, useState } from "preact/hooks";
import type { Engine } from "../../player/worker/engine.ts";
import { player } from "../machine.ts";

/** Asks the machine again and again, but only while the panel that shows the answer is open. `request` must not change. */
export function usePolled<Answer>(
  request: (engine: Remote<Engine>) => Promise<Answer>,
  everyMs: number,
): Answer | undefined {
  const [answer, setAnswer] = useState<Answer>();
  useEffect(() => {
    const poll = (): void => player.tell(async (engine) => setAnswer(await request(engine)));
    const timer = setInterval(poll, everyMs);
    poll();
    return () => clearInterval(timer);
  }, [request, everyMs]);
  return answer;
}

const askInternals = (engine: Remote<Engine>): ReturnType<Remote<Engine>["internals"]> => engine.internals();

export function useInternals(): Awaited<ReturnType<typeof askInternals>> {
  return usePolled(askInternals, 200);
}
