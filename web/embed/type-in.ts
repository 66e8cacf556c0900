/** `<type-in src="…" machine="…">`: a playable listing on any page. */
import type { RomImage } from "../../src/firmware/firmware.ts";
import type { RomDescription } from "../../src/firmware/manifest.ts";
import type { Pace, Video } from "../../src/machines/definition.ts";
import { machineNamed } from "../../src/machines/registry.ts";
import { CATALOGUE_WITHOUT_CLAIMS } from "../../src/node/exhibits/unclaimed.generated.ts";
import { hasOneCase } from "../../src/session/live-input.ts";
import { create } from "../player/create-element.ts";
import { describeStatus } from "../player/describe-status.ts";
import { messageOf } from "../player/failures.ts";
import keyboardStyles from "../player/keyboard-picture.css" with { type: "text" };
import { keyboardPicture, needsTouchKeys } from "../player/keyboard-picture.ts";
import { Player } from "../player/player.ts";
import type { InputFile } from "../player/protocol.ts";
import { RomSupply, romsAmong } from "../player/rom-supply.ts";
import type { SoundState } from "../player/sound-output.ts";
import touchStyles from "../player/touch-joystick.css" with { type: "text" };
import { inlineListing } from "./inline-listing.ts";
import styles from "./type-in.css" with { type: "text" };

/** A module has no `currentScript`, and a classic script may not say `import.meta`; a stack trace names either. */
const scriptAddress =
  (document.currentScript as HTMLScriptElement | null)?.src ??
  /https?:\/\/.+?(?=:\d+:\d+\)?$)/m.exec(new Error().stack ?? "")?.[0];
const BASE = new URL(".", scriptAddress ?? document.baseURI);

class TypeInElement extends HTMLElement {
  private readonly screen = create("div", { class: "screen" });
  private readonly message = create("p", { role: "status" });
  private readonly screenText = create("pre", { role: "region", "aria-label": "Screen text" });
  private readonly soundSign = create("span", { class: "sound-sign" }, "Tap or press a key for sound");
  private readonly line = create("input", {
    "aria-label": "Type a line",
    placeholder: "Type a line",
    autocomplete: "off",
    autocorrect: "off",
    spellcheck: "false",
  });
  private readonly keys = create("div", { hidden: "" });
  private readonly keysButton = create("button", { type: "button" }, "Keys");
  private readonly root = this.attachShadow({ mode: "open" });
  private player?: Player;

  constructor() {
    super();
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(styles + touchStyles + keyboardStyles);
    this.root.adoptedStyleSheets = [sheet];
    this.screen.addEventListener("keydown", (event) => {
      if (this.player?.startsCommand(event)) this.line.focus();
      else this.player?.keyDown(event);
    });
    this.screen.addEventListener("keyup", (event) => this.player?.keyUp(event));
    this.screen.addEventListener("blur", () => this.player?.releaseAll());
    this.keysButton.addEventListener("click", () => {
      this.showKeys(this.keysButton.ariaPressed !== "true");
      this.screen.focus({ preventScroll: true });
    });
  }

  connectedCallback(): void {
    this.showPoster();
  }

  disconnectedCallback(): void {
    this.showPoster();
  }

  private attribute(name: string): string | undefined {
    return this.getAttribute(name) ?? undefined;
  }

  private numberAttribute(name: string): number | undefined {
    return this.hasAttribute(name) ? Number(this.getAttribute(name)) : undefined;
  }

  private get label(): string {
    return this.attribute("label") ?? this.attribute("src")?.split("/").pop() ?? "the listing";
  }

  /** Nothing is loaded until the visitor asks, so a page can hold any number of these. */
  private showPoster(): void {
    this.player?.close();
    this.player = undefined;
    const poster = this.attribute("poster");
    const start = create(
      "button",
      { class: "start", "aria-label": `Play ${this.label}` },
      create("span", {}, poster ? "▶ Play" : `▶ Play ${this.label}`),
    );
    start.addEventListener("click", () => this.play());
    for (const name of ["tabindex", "role", "aria-label"]) this.screen.removeAttribute(name);
    this.screen.replaceChildren(...(poster ? [create("img", { loading: "lazy", alt: "", src: poster })] : []), start);
    this.message.textContent = "";
    this.root.replaceChildren(this.screen, this.message);
  }

  private play(): void {
    const roms = this.attribute("roms");
    const folder = roms === undefined ? new URL("roms/", BASE) : new URL(roms.replace(/\/?$/, "/"), document.baseURI);
    let firmware = "";
    const showSound = (state: SoundState): void => {
      this.soundSign.hidden = state !== "blocked";
    };
    const player = new Player(BASE, new RomSupply({ folder, ask: (rom, fitting) => this.askForRom(rom, fitting) }), {
      onStarted: (started) => {
        const machine = machineNamed(started.machine);
        this.line.autocapitalize = hasOneCase(machine.keyboard) ? "characters" : "off";
        this.keys.replaceChildren(keyboardPicture(machine.keyboard, player));
        this.showKeys(!this.keys.hidden || needsTouchKeys(machine));
        firmware = `${started.firmware.join(", ")}${started.errata ? `; ${started.errata} errata applied` : ""}`;
        if (started.boot) firmware += ` · ${started.boot}`;
      },
      onStatus: (status) => {
        this.screenText.textContent = status.screen.join("\n");
        this.say(`${describeStatus(status)} · ${firmware}`);
      },
      onSound: showSound,
      onFailure: (message) => this.say(message),
    });
    this.player = player;
    showSound(player.sound.state);
    Object.assign(this.screen, { tabIndex: 0, role: "application", ariaLabel: this.label });
    this.screen.replaceChildren(player.canvas, this.soundSign);
    const controls = create("div", {}, player.touchJoystick.element, this.keys, this.controls(player));
    this.root.replaceChildren(
      create("div", { class: "playing" }, this.screen, controls),
      this.message,
      this.screenText,
    );
    this.start(player);
  }

  private start(player: Player): void {
    const options = {
      video: this.attribute("video") as Video | undefined,
      ramKb: this.numberAttribute("ram"),
      pace: this.attribute("pace") as Pace | undefined,
      seed: this.numberAttribute("seed"),
    };
    player.stop();
    this.say("Starting");
    this.screen.focus({ preventScroll: true });
    this.input()
      .then((input) => player.start(input, options))
      .catch((error) => this.say(messageOf(error)));
  }

  private async input(): Promise<InputFile> {
    const source = this.attribute("src");
    const common = {
      machine: this.attribute("machine"),
      choice: this.attribute("file"),
      boot: this.hasAttribute("boot"),
      exhibits: CATALOGUE_WITHOUT_CLAIMS,
    };
    if (source === undefined)
      return { ...common, file: this.label, bytes: new TextEncoder().encode(await inlineListing(this)) };
    const response = await fetch(source).catch(() => undefined);
    if (!response?.ok) throw new Error(`${source} could not be loaded${response ? ` (HTTP ${response.status})` : ""}.`);
    return {
      ...common,
      file: source.slice(source.lastIndexOf("/") + 1),
      bytes: new Uint8Array(await response.arrayBuffer()),
    };
  }

  private controls(player: Player): HTMLFormElement {
    const button = (label: string, action: () => void): HTMLButtonElement => {
      const element = create("button", { type: "button" }, label);
      element.addEventListener("click", () => {
        action();
        this.screen.focus({ preventScroll: true });
      });
      return element;
    };
    const { line } = this;
    const mute = button("Mute", () => {
      player.sound.setMuted(player.sound.state !== "muted");
      mute.textContent = player.sound.state === "muted" ? "Unmute" : "Mute";
    });
    const form = create(
      "form",
      {},
      button("Restart", () => this.start(player)),
      button("Break", () => player.tell((engine) => engine.pressBreak())),
      mute,
      this.keysButton,
      button("Close", () => this.showPoster()),
      line,
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const text = `${line.value}\n`;
      line.value = "";
      player.tell((engine) => engine.typeText(text));
      // On a phone that would put its keyboard away.
      if (matchMedia("(hover: hover)").matches) this.screen.focus({ preventScroll: true });
    });
    return form;
  }

  private askForRom(rom: RomDescription, fitting: readonly string[]): Promise<RomImage[]> {
    const chooser = create("input", { type: "file", multiple: "", "aria-label": `${rom.name}.rom` });
    this.message.replaceChildren(`This needs ${rom.name}.rom (${rom.title}). Choose that file: `, chooser);
    return new Promise((resolve) => {
      chooser.addEventListener("change", async () => {
        const images = await romsAmong([...(chooser.files ?? [])], rom);
        if (images.some(({ name }) => fitting.includes(name))) resolve(images);
        else this.message.replaceChildren(`That is not ${rom.name}.rom (${rom.title}). Choose another: `, chooser);
      });
    });
  }

  private showKeys(isShown: boolean): void {
    this.keys.hidden = !isShown;
    this.keysButton.ariaPressed = `${isShown}`;
  }

  /** A live region announces every write, even of the same text. */
  private say(text: string): void {
    if (this.message.textContent !== text) this.message.textContent = text;
  }
}

if (!customElements.get("type-in")) customElements.define("type-in", TypeInElement);
