// Every act, by what it concerns. A new one needs only an entry here.
import { AdminService } from "@proto/admin_service";
import { ClusterService } from "@proto/cluster_service";
import { ContentService, ReloadResult } from "@proto/content_service";
import { DebugService } from "@proto/debug_service";
import { PlayerService } from "@proto/player_service";
import { QuestService } from "@proto/quest_service";

import { counted, wordOf } from "../ui/text";
import { act } from "./act";

const admin = AdminService.method;
const player = PlayerService.method;
const cluster = ClusterService.method;
const debug = DebugService.method;

const whereHelp = {
  place: "Give a place, or else a map and a position.",
  position: "x, z or x, y, z",
};

export const entityActs = {
  spawn: act(admin.spawn, {
    title: "Spawn",
    about: "Makes monsters that have one life each.",
    help: whereHelp,
    defaults: () => ({ count: "1" }),
    done: ({ monsterIds }) => `Spawned ${counted(monsterIds.length, "monster")}.`,
  }),
  kill: act(admin.kill, {
    title: "Kill",
    about: "The death goes in the ledger. A person stays dead, and their posts fall vacant.",
    danger: true,
    defaults: () => ({ cause: "an operator" }),
  }),
  revive: act(admin.revive, { title: "Revive", about: "Brings a player or a monster back now." }),
  teleport: act(admin.teleport, {
    title: "Teleport",
    about: "Moves a player or a person to any sector.",
    help: whereHelp,
  }),
  interrupt: act(admin.interrupt, {
    title: "Interrupt",
    about: "Runs another graph in a near brain, until that graph ends.",
    help: { arguments: "Such as distance: 12; pace: run" },
  }),
  signal: act(admin.signal, { title: "Signal", about: "Sends a signal to a near brain." }),
  attachScenario: act(admin.attachScenario, {
    title: "Attach a scenario",
    about: "Gives a scenario to a person or a monster, or takes it away.",
  }),
};

export const worldActs = {
  assignRole: act(admin.assignRole, {
    title: "Assign a role",
    about: "Gives a person a membership, or sends them to a vacant post.",
    help: { post_id: "Empty chooses the longest vacant." },
  }),
  removeRole: act(admin.removeRole, {
    title: "Remove a role",
    about: "Takes a post or an assigned membership from a person.",
    danger: true,
  }),
  refillPool: act(admin.refillPool, {
    title: "Refill a pool",
    about: "Brings in the wanderers that it lacks, without waiting.",
    done: ({ newcomers }) => `${counted(newcomers, "newcomer")} came.`,
  }),
  startEvent: act(admin.startEvent, {
    title: "Start an event",
    about: "Begins it now, whatever its timing and its condition say.",
  }),
  startQuest: act(QuestService.method.startQuest, {
    title: "Start a quest",
    about: "Casts it and starts it, for the world or for one character.",
    help: { player_id: "Empty starts a run of a quest of the world's." },
  }),
  endQuest: act(QuestService.method.endQuest, {
    title: "End a quest",
    about: "The ending's rewards are given. The end of the world's run ends it for everybody.",
    help: {
      player_id: "Empty for the world's run.",
      ending: "Empty for the one in which it fails.",
    },
    danger: true,
  }),
  setFlag: act(admin.setFlag, {
    title: "Set a flag",
    about: "Every sector's conditions can read it.",
    help: { value: "As content writes it. Empty gives it its first value again." },
  }),
  setLimits: act(admin.setScenarioLimits, {
    title: "Change a scenario's limits",
    about: "A limit that is left empty stays as it is, and zero is no limit.",
    help: { sector: "Empty for every sector." },
  }),
  pinCells: act(admin.pinCells, {
    title: "Wake cells",
    about: "Keeps cells near for a while, as a player would.",
    help: { ...whereHelp, duration_s: "Empty for ten minutes." },
    done: ({ cells }) => `Woke ${counted(cells, "cell")}.`,
  }),
  freeCells: act(admin.freeCells, {
    title: "Free cells",
    about: "Ends pins. A map with no position frees all of that map.",
    help: whereHelp,
  }),
};

export const playerActs = {
  announce: act(player.announce, {
    title: "Announce",
    about: "Tells those who are playing now.",
    help: { sector: "Empty for the whole world." },
  }),
  grant: act(player.grantItems, {
    title: "Grant items",
    about: "Gives items exactly once for each key, so it is safe to try again.",
    help: { items: "Each as item: count, with ; between them." },
    defaults: () => ({ key: `console-${crypto.getRandomValues(new BigUint64Array(1)).join()}` }),
    done: ({ repeated }) => (repeated ? "That key had been used already." : "Granted."),
  }),
  mute: act(player.mute, {
    title: "Mute",
    about: "Refuses a character's chat for a while.",
    defaults: () => ({ duration_s: "600" }),
  }),
  unmute: act(player.unmute, { title: "Unmute", about: "Lets a character chat again." }),
  kick: act(player.kick, { title: "Kick", about: "Logs a character out.", danger: true }),
  ban: act(player.ban, {
    title: "Ban",
    about: "Keeps an account out, and kicks its characters.",
    help: { duration_s: "Empty for no end." },
    danger: true,
  }),
  unban: act(player.unban, { title: "Unban", about: "Lets an account in again." }),
  closeLogins: act(player.closeLogins, {
    title: "Close logins",
    about: "For maintenance. Those in the world stay.",
    help: { allowed_accounts: "With ; between them." },
    danger: true,
  }),
  openLogins: act(player.openLogins, { title: "Open logins", about: "Ends maintenance." }),
};

const waitHelp = { wait: "Seconds to wait for players' fights. Empty for 30." };

export const clusterActs = {
  reload: act(ContentService.method.reload, {
    title: "Reload content",
    about: "Every process checks its folder, and only if all agree do they take it up.",
    done: ({ report }) => `The content is ${wordOf(ReloadResult, report?.result ?? 0)}.`,
  }),
  moveSector: act(cluster.moveSector, {
    title: "Move a sector",
    about: "Hands it to another shard.",
    help: waitHelp,
  }),
  pinSector: act(cluster.pinSector, { title: "Pin a sector", about: "Keeps it on one shard." }),
  unpinSector: act(cluster.unpinSector, {
    title: "Unpin a sector",
    about: "Lets it be moved for balance again.",
  }),
  drain: act(cluster.drainShard, {
    title: "Drain a shard",
    about: "It gives all its sectors away, and takes none.",
    help: waitHelp,
    danger: true,
  }),
  undrain: act(cluster.undrainShard, {
    title: "Undrain a shard",
    about: "Lets it take sectors again.",
  }),
  liftQuarantine: act(cluster.liftQuarantine, {
    title: "Lift a quarantine",
    about: "Lets shards take the sector again.",
  }),
  startRecording: act(debug.startRecording, {
    title: "Start a recording",
    about:
      "Loads the sector again, which ends its fights, and writes its inputs to a file on its shard.",
    done: ({ state }) => `Recording to ${state?.recording ?? "a file"}.`,
  }),
  stopRecording: act(debug.stopRecording, {
    title: "Stop a recording",
    about: "Closes the file, for yonder replay.",
    done: ({ path, complete }) => `Wrote ${path}${complete ? "" : ", which ended early"}.`,
  }),
};
