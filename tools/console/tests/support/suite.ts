import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { after, before, describe, it } from "node:test";

import type { Browser } from "playwright-core";

import { launch, Tab } from "./browser";
import type { Server } from "./server";

type Body = (tab: Tab, another: () => Promise<Tab>) => Promise<void>;

/**
 * Tests that share a server and a browser. Each gets fresh tabs, and also fails if one of them threw,
 * broke the content security policy, or asked anything of another host.
 */
export function suite(
  name: string,
  server: Server,
  define: (test: (rule: string, body: Body) => void) => void,
): void {
  let browser: Browser | undefined;

  async function run(rule: string, body: Body) {
    const tabs: Tab[] = [];
    async function open() {
      assert.ok(browser);
      const tab = await Tab.open(browser, server);
      tabs.push(tab);
      return tab;
    }
    try {
      await body(await open(), open);
      assert.deepEqual(
        tabs.flatMap(({ faults }) => faults),
        [],
      );
    } catch (error) {
      mkdirSync("compiled/failures", { recursive: true });
      for (const [at, { page, faults }] of tabs.entries()) {
        const path = `compiled/failures/${rule.replace(/\W+/g, "-")}-${at}.png`;
        await page.screenshot({ path });
        console.error(`See tools/console/${path}`, ...faults);
      }
      console.error(server.log.slice(-2000));
      throw error;
    } finally {
      for (const { page } of tabs) await page.context().close();
    }
  }

  void describe(name, () => {
    before(async () => {
      await server.start();
      browser = await launch();
    });
    after(async () => {
      await browser?.close();
      await server.remove();
    });
    const only = process.env.YONDER_TEST ?? "";
    define((rule, body) => {
      if (rule.includes(only)) void it(rule, () => run(rule, body));
    });
  });
}
