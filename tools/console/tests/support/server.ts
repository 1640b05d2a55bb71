// The real server, on a private database and a copy of a world. It runs in tools/console.
import { execFileSync, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { chmodSync, cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

import type { DescService } from "@bufbuild/protobuf";
import { createClient } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { AdminService } from "@proto/admin_service";
import { InspectService } from "@proto/inspect_service";

import { eventually } from "./eventually";

const program = process.env.YONDER_PROGRAM ?? resolve("../../build/bin/yonder");

export class Server {
  readonly folder = mkdtempSync(join(tmpdir(), "yonder-console-"));
  readonly world = join(this.folder, "world");
  url = "";
  log = "";
  private child?: ChildProcess;
  private keys?: string;

  /** With no name, the caller writes the world. */
  constructor(world?: string) {
    // PostgreSQL runs as another user when this is root.
    chmodSync(this.folder, 0o755);
    if (world) cpSync(resolve("../../worlds", world), this.world, { recursive: true });
    process.once("exit", () => this.child?.kill());
  }

  get admin() {
    return this.client(AdminService);
  }

  get inspect() {
    return this.client(InspectService);
  }

  /** As an operator. */
  client<Service extends DescService>(service: Service) {
    const token = this.keys && this.token("operator", "tests");
    const transport = createConnectTransport({
      baseUrl: this.url,
      useBinaryFormat: true,
      interceptors: [
        (next) => (request) => {
          if (token) request.header.set("authorization", `Bearer ${token}`);
          return next(request);
        },
      ],
    });
    return createClient(service, transport);
  }

  read(file: string): string {
    return readFileSync(join(this.world, file), "utf8");
  }

  replace(file: string, before: string, after: string): void {
    const text = this.read(file);
    if (!text.includes(before)) throw new Error(`${file} does not have '${before}'`);
    writeFileSync(
      join(this.world, file),
      text.replace(before, () => after),
    );
  }

  /** Moves the calendar on. The sectors catch up as they do after an outage. */
  skipHours(hours: number): void {
    const sql = `UPDATE world SET origin_time = origin_time + ${hours * 3_600_000}`;
    const database = join(this.folder, "data", "postgres");
    execFileSync("psql", ["-q", "-h", database, "-U", "yonder", "postgres", "-c", sql]);
  }

  /** It then runs without `--dev`. */
  requireTokens(): void {
    this.keys = join(this.folder, "keys");
    execFileSync(program, ["token", "init", this.keys], { stdio: "pipe" });
  }

  token(sort: "player" | "viewer" | "operator", name: string): string {
    return execFileSync(program, ["token", sort, name, "--keys", this.keys ?? ""], {
      encoding: "utf8",
    }).trim();
  }

  /** Started again, it has the same address and the same database. */
  async start(): Promise<void> {
    const child = spawn(
      program,
      [
        ...["serve", this.world, "--data", join(this.folder, "data")],
        ...["--game", "127.0.0.1:0", "--admin", "127.0.0.1:0"],
        ...["--http", this.url === "" ? "127.0.0.1:0" : new URL(this.url).host],
        ...["--drain-wait", "0", ...(this.keys ? ["--keys", this.keys] : ["--dev"])],
      ],
      { stdio: ["ignore", "ignore", "pipe"] },
    );
    this.child = child;
    this.log = "";
    child.stderr.on("data", (text: Buffer) => (this.log += text.toString()));
    const isUp = () => /console at (\S+)/.exec(this.log)?.[1];
    await eventually("the server's address", () => isUp() ?? child.exitCode !== null, 180_000);
    this.url = isUp() ?? "";
    if (this.url === "") throw new Error(`the server did not start:\n${this.log}`);
    await eventually("every sector to run", async () => {
      const { absentSectors } = await this.inspect.findEntities({ pageSize: 1 });
      return absentSectors.length === 0 && (await fetch(`${this.url}readyz`)).ok;
    });
  }

  async stop(): Promise<void> {
    const { child } = this;
    this.child = undefined;
    if (child?.exitCode !== null || child.signalCode !== null) return;
    child.kill();
    await once(child, "exit");
  }

  async remove(): Promise<void> {
    await this.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }

  /** The first entity that matches. */
  find(filter: { name?: string; role?: string; kind?: string; map?: string }) {
    return eventually(
      `an entity like ${JSON.stringify(filter)}`,
      async () => (await this.inspect.findEntities(filter)).entities[0],
    );
  }
}
