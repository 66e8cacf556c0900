import { MACHINES } from "../../src/machines/registry.ts";
import { askUser } from "./question.tsx";

export function askWhichMachine(reason: string, names?: readonly string[]): Promise<string | undefined> {
  return askUser<string>("Which machine is it for?", (answer) => (
    <>
      <p>{reason}</p>
      <div class="row">
        {MACHINES.filter(({ name }) => names?.includes(name) ?? true).map(({ name, title }) => (
          <button key={name} type="button" onClick={() => answer(name)}>
            {title}
          </button>
        ))}
      </div>
    </>
  ));
}
