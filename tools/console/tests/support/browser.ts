import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium, type Browser, type Locator, type Page } from "playwright-core";

import { patienceMs } from "./eventually";
import type { Server } from "./server";

export function launch(): Promise<Browser> {
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "chromium"));
  const executablePath = process.env.YONDER_CHROMIUM ?? onPath.find((file) => existsSync(file));
  if (!executablePath)
    throw new Error("chromium is not on PATH; install it, or set YONDER_CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** A tab on the console, which notes all that should never happen in one. */
export class Tab {
  readonly faults: string[] = [];

  private constructor(
    readonly page: Page,
    private readonly server: Server,
  ) {
    const check = (url: string) => {
      if (new URL(url).host !== new URL(server.url).host) this.faults.push(`a request to ${url}`);
    };
    page.on("request", (request) => check(request.url()));
    page.on("websocket", (socket) => check(socket.url()));
    page.on("pageerror", (error) => this.faults.push(error.stack ?? error.message));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) this.faults.push(message.text());
    });
    page.setDefaultTimeout(patienceMs);
  }

  static async open(
    browser: Browser,
    server: Server,
    size = { width: 1280, height: 760 },
  ): Promise<Tab> {
    return new Tab(await browser.newPage({ viewport: size, locale: "en-GB" }), server);
  }

  async go(route: string): Promise<void> {
    await this.page.goto(`${this.server.url}#/${route}`);
  }

  panel(name: string | RegExp): Locator {
    return this.page.getByRole("region", { name, exact: true });
  }

  button(name: string | RegExp, within: Locator | Page = this.page): Locator {
    return within.getByRole("button", { name, exact: true });
  }

  /** Waits until the text is shown. */
  async sees(text: string | RegExp, within: Locator | Page = this.page): Promise<void> {
    await within.getByText(text).first().waitFor();
  }

  /** Waits until the journal of Play has it. */
  async hears(text: string | RegExp): Promise<void> {
    await this.sees(text, this.page.getByRole("log"));
  }

  /** Makes a character, on an account of its own under `--dev`, and waits until it is in the world. */
  async play(name: string, kind?: string): Promise<void> {
    await this.go("play");
    await this.page.getByLabel("Account").fill(encodeURIComponent(name));
    await this.button("Use").click();
    await this.enter(name, kind);
  }

  async enter(name: string, kind?: string): Promise<void> {
    await this.page.getByLabel("Name").fill(name);
    if (kind) await this.page.getByLabel("Kind").selectOption(kind);
    await this.button("Enter the world").click();
    await this.page.getByLabel("Position").waitFor();
  }

  /** Chooses from the list of those nearby, by the keyboard, since the list moves as they do. */
  async target(name: string): Promise<Locator> {
    await this.panel("Nearby").getByRole("button").filter({ hasText: name }).first().press("Enter");
    return this.panel(/^Target/);
  }

  async position(): Promise<{ map: string; x: number; z: number }> {
    const [map = "", x, z] = (await this.page.getByLabel("Position").innerText()).split(/,? /);
    return { map, x: Number(x), z: Number(z) };
  }
}
