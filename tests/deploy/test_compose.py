"""docker-compose.yml as Compose reads it, and what it takes for granted of the Dockerfile."""

import json
import re
import tempfile
import unittest
from pathlib import Path
from typing import Any

from program import COMMIT_SECONDS, PROGRAM, ROOT, objections, output_of

SERVERS = ["gateway", "shard-a", "shard-b"]
DOCKERFILE = (ROOT / "deploy" / "Dockerfile").read_text().replace("\\\n", " ")


def configuration(*flags: str, **variables: str) -> Any:
    return json.loads(output_of("docker-compose", "--env-file=/dev/null", *flags,
                                "config", "--format=json", **variables))


def last_instruction(name: str) -> str:
    return str(re.findall(rf"^{name} (.*)", DOCKERFILE, re.MULTILINE)[-1])


class Compose(unittest.TestCase):
    maxDiff = None

    def setUp(self) -> None:
        self.whole = configuration("--profile=bots", "--profile=monitoring")
        self.services = self.whole["services"]
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def root_of(self, service: str) -> Path:
        """A folder with the service's volumes, and no others, where it mounts them."""
        root = self.scratch / service
        for mount in self.services[service]["volumes"]:
            volume = self.scratch / "volumes" / mount["source"]
            volume.mkdir(parents=True, exist_ok=True)
            point = root / mount["target"].lstrip("/")
            point.parent.mkdir(parents=True, exist_ok=True)
            if not point.exists():
                point.symlink_to(volume)
        return root

    def make_keys(self) -> None:
        keys, root = self.services["keys"], self.root_of("keys")
        output_of(*keys["entrypoint"], keys["command"][0].replace("/keys/", f"{root}/keys/"))

    def secrets_of(self, service: str) -> dict[str, bytes]:
        return {file.name: file.read_bytes() for file in self.root_of(service).glob("keys/*/*")}

    def test_bots_and_monitoring_start_only_when_asked(self) -> None:
        self.assertCountEqual(configuration()["services"], ["keys", "postgres", *SERVERS])
        self.assertLess({"bots", "prometheus", "grafana"}, set(self.services))

    def test_only_the_ports_for_players_can_leave_loopback(self) -> None:
        def published(services: Any) -> set[tuple[str, int, str]]:
            return {(name, port["target"], port.get("host_ip", "any"))
                    for name, service in services.items() for port in service.get("ports", [])}

        private = {("gateway", 7401, "127.0.0.1"), ("gateway", 7402, "127.0.0.1"),
                   ("prometheus", 9090, "127.0.0.1"), ("grafana", 3000, "127.0.0.1")}
        opened = configuration("--profile=*", GAME_HOST="0.0.0.0")["services"]
        for services, host in [(self.services, "127.0.0.1"), (opened, "0.0.0.0")]:
            self.assertEqual(published(services),
                             private | {("gateway", 7400, host), ("gateway", 7404, host)})
        settings = self.services["gateway"]["environment"]
        self.assertEqual([settings[f"YONDER_{port}"] for port in ("GAME", "ADMIN", "HTTP", "WEB")],
                         ["0.0.0.0:7400", "0.0.0.0:7401", "0.0.0.0:7402", "0.0.0.0:7404"])

    def test_the_database_and_the_link_are_on_an_internal_network(self) -> None:
        self.assertTrue(self.whole["networks"]["back"].get("internal"))
        members = {name: set(each.get("networks", [])) for name, each in self.services.items()}
        self.assertEqual(members, {"keys": set(), "postgres": {"back"}, "shard-a": {"back"},
                                   "shard-b": {"back"}, "gateway": {"front", "back"},
                                   "bots": {"front"}, "prometheus": {"back", "monitoring"},
                                   "grafana": {"monitoring"}})

    def test_prometheus_scrapes_every_server_and_grafana_finds_it_and_the_dashboard(self) -> None:
        def seen_by(service: str, path: str) -> Path:
            (file,) = (Path(mount["source"], Path(path).relative_to(mount["target"]))
                       for mount in self.services[service]["volumes"]
                       if Path(path).is_relative_to(mount["target"]))
            self.assertTrue(file.exists(), file)
            return file

        scraping = seen_by("prometheus", "/etc/prometheus/prometheus.yml").read_text()
        self.assertCountEqual(re.findall(r'"([\w-]+):7402"', scraping), SERVERS)
        for name in SERVERS:
            self.assertEqual(self.services[name]["environment"]["YONDER_HTTP"], "0.0.0.0:7402")
        seen_by("prometheus", "/etc/prometheus/" + re.findall(r"rule_files: \[(.*)]", scraping)[0])

        provisioning = seen_by("grafana", "/etc/grafana/provisioning")
        self.assertIn("url: http://prometheus:9090",
                      (provisioning / "datasources" / "prometheus.yml").read_text())
        (folder,) = re.findall(r"path: ([\w/]+)",
                               (provisioning / "dashboards" / "yonder.yml").read_text())
        home = self.services["grafana"]["environment"]["GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH"]
        self.assertEqual(seen_by("grafana", home).parent, seen_by("grafana", folder))

    def test_mounted_content_covers_the_images_in_every_server(self) -> None:
        mounted = configuration("--file=docker-compose.yml", "--file=deploy/compose.content.yml",
                                WORLD="./worlds/belt")["services"]
        for name in SERVERS:
            (added,) = (mount for mount in mounted[name]["volumes"]
                        if mount not in self.services[name]["volumes"])
            self.assertEqual(len(mounted[name]["volumes"]), len(self.services[name]["volumes"]) + 1)
            self.assertEqual(f"YONDER_WORLD={added['target']}", last_instruction("ENV"))
            self.assertEqual([added["source"], added["read_only"]], [f"{ROOT}/worlds/belt", True])

    def test_other_sites_may_play_only_when_they_are_named(self) -> None:
        self.assertIsNone(self.services["gateway"]["environment"].get("YONDER_ALLOW_ORIGINS"))
        gateway = configuration(YONDER_ALLOW_ORIGINS="https://example.com")["services"]["gateway"]
        self.assertEqual(gateway["environment"]["YONDER_ALLOW_ORIGINS"], "https://example.com")

    def test_each_shard_is_named_and_found_as_its_service(self) -> None:
        for name in ("shard-a", "shard-b"):
            settings = self.services[name]["environment"]
            self.assertEqual([settings[f"YONDER_{key}"] for key in ("NAME", "ADVERTISE", "LINK")],
                             [name, name, "0.0.0.0:7403"])

    def test_the_program_runs_unprivileged(self) -> None:
        self.assertEqual(last_instruction("USER"), "10001:10001")
        for name in ("keys", "bots", *SERVERS):
            service = self.services[name]
            self.assertEqual([service.get(key) for key in ("read_only", "cap_drop", "user")],
                             [True, ["ALL"], None], name)
            self.assertIn("no-new-privileges:true", service["security_opt"])

    def test_servers_wait_for_the_database_restart_and_have_time_to_drain(self) -> None:
        for name in SERVERS:
            service = self.services[name]
            wait = int(service["environment"]["YONDER_DRAIN_WAIT"])
            grace = re.fullmatch(r"(?:(\d+)m)?(\d+)s", service["stop_grace_period"])
            assert grace
            self.assertGreater(int(grace[1] or 0) * 60 + int(grace[2]), wait + COMMIT_SECONDS)
            self.assertEqual(service["restart"], "unless-stopped")
            self.assertEqual(service["depends_on"]["postgres"]["condition"], "service_healthy")

    def test_each_service_sees_only_the_secrets_that_it_needs(self) -> None:
        self.make_keys()
        for shard in ("shard-a", "shard-b"):
            self.assertCountEqual(self.secrets_of(shard),
                                  ["admin.trial.secret", "link.secret", "password"])
        self.assertCountEqual(self.secrets_of("bots"), ["player.trial.secret"])
        self.assertCountEqual(self.secrets_of("postgres"), ["password"])
        self.assertEqual(self.services["postgres"]["environment"],
                         {"POSTGRES_USER": "yonder",
                          "POSTGRES_PASSWORD_FILE": "/keys/database/password"})
        writers = {name for name, service in self.services.items() for mount in service["volumes"]
                   if mount["target"].startswith("/keys/") and not mount.get("read_only")}
        self.assertEqual(writers, {"keys"})

    def test_secrets_outlast_a_restart_and_differ_between_installations(self) -> None:
        self.make_keys()
        first = self.secrets_of("gateway")
        self.make_keys()
        self.assertEqual(self.secrets_of("gateway"), first)
        self.assertLess(self.secrets_of("shard-a").items(), first.items())
        self.scratch /= "another"
        self.make_keys()
        self.assertFalse(set(self.secrets_of("gateway").values()) & set(first.values()))

    def test_the_program_accepts_each_servers_settings_and_keys(self) -> None:
        self.make_keys()
        for name in SERVERS:
            service = self.services[name]
            arguments = service.get("command") or json.loads(last_instruction("CMD"))
            self.assertEqual(objections(arguments, service["environment"], self.root_of(name)), "")

    def test_an_unknown_variable_or_a_missing_key_is_an_objection(self) -> None:
        settings, root = self.services["gateway"]["environment"], self.root_of("gateway")
        self.assertIn("password", objections(["serve"], settings, root))
        self.make_keys()
        self.assertIn("YONDER_LNIK", objections(["serve"], {**settings, "YONDER_LNIK": "1"}, root))

    def test_bots_use_known_flags_and_can_sign_tokens(self) -> None:
        bots = self.services["bots"]
        known = re.findall(r"--[a-z-]+|YONDER_\w+", output_of(PROGRAM, bots["command"][0], "-h"))
        used = {word for word in bots["command"] if word.startswith("-")} | set(bots["environment"])
        self.assertEqual(used - set(known), set())
        self.make_keys()
        keys = f"{self.root_of('bots')}{bots['environment']['YONDER_KEYS']}"
        self.assertEqual(output_of(PROGRAM, "token", "player", "ann", "--keys", keys).count("."), 2)

    def test_the_images_user_owns_every_folder_in_which_it_writes(self) -> None:
        owned = re.findall(r"install -d -o yonder -g yonder (.*)", DOCKERFILE)[0].split()
        written = {mount["target"] for name in ("keys", *SERVERS)
                   for mount in self.services[name]["volumes"] if not mount.get("read_only")}
        self.assertCountEqual(owned, written)
        self.assertIn(self.services["shard-a"]["environment"]["YONDER_RECORDINGS"], written)

    def test_the_images_health_check_is_a_command_of_the_program(self) -> None:
        program, command = json.loads(last_instruction("HEALTHCHECK").partition("CMD")[2])
        self.assertIn(f"yonder {command}", output_of(program, command, "--help"))
        self.assertFalse([name for name in SERVERS if "healthcheck" in self.services[name]])

    def test_the_image_is_given_every_folder_of_the_build(self) -> None:
        top = (ROOT / "CMakeLists.txt").read_text()
        needed = set(re.findall(r"^(?:add_subdirectory|include)\((\w+)", top, re.MULTILINE))
        let_in = re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.MULTILINE)
        self.assertCountEqual(let_in, needed | {"CMakeLists.txt", "worlds"})
