"""Joins the vale, walks out of town, kills a boar, breaks its stream, resumes and logs out.

Outside --dev, put a player's token in YONDER_TOKEN.
"""

import argparse
import os
import sys
from pathlib import Path

import grpc
from google.protobuf.text_format import MessageToString
from yonder.v1.command_pb2 import Command, MoveTo, UsePortal, UseSkill
from yonder.v1.geometry_pb2 import Vec3
from yonder.v1.receipt_pb2 import Receipt
from yonder.v1.refusal_pb2 import REFUSAL_REASON_OUT_OF_RANGE, REFUSAL_REASON_OUT_OF_SIGHT
from yonder.v1.update_pb2 import Portal

from client import Client, Ended
from picture import position_of

BOARS_FIELD = Vec3(x=24, z=61)
MOST_BLOWS = 500


def must(client: Client, command: Command) -> None:
    if refusal := client.ask(command):
        sys.exit(f"{command.WhichOneof('action')} was refused: {refusal.explanation}")


def go_through_gate(client: Client, to_map: str) -> None:
    gate: Portal = next(each for each in client.picture.map.portals if each.to_map == to_map)
    must(client, Command(move_to=MoveTo(goal=gate.entry)))
    client.wait_until(lambda picture: picture.distance_to(gate.entry) < gate.reach_m)
    must(client, Command(use_portal=UsePortal(portal_id=gate.id)))
    client.wait_until(lambda picture: picture.map.name == to_map)


def kill_one(client: Client, kind: str, receipts: list[Receipt]) -> None:
    seen = len(receipts)
    for _ in range(MOST_BLOWS):
        if client.wait_until(lambda _: any(it.HasField("killed") for it in receipts[seen:]), 0.3):
            return
        prey = client.picture.nearest_alive(kind)
        if prey is None:
            continue
        attack = UseSkill(skill_id=client.picture.welcome.skill_ids[0], target_id=prey.id)
        refusal = client.ask(Command(use_skill=attack))
        if refusal and refusal.reason in (REFUSAL_REASON_OUT_OF_RANGE, REFUSAL_REASON_OUT_OF_SIGHT):
            client.ask(Command(move_to=MoveTo(goal=position_of(prey))))
    sys.exit(f"no {kind} was killed")


def hunt(channel: grpc.Channel, name: str) -> None:
    receipts: list[Receipt] = []

    def take(receipt: Receipt) -> None:
        receipts.append(receipt)
        print("receipt", MessageToString(receipt, as_one_line=True))

    client = Client(channel, name, os.environ.get("YONDER_TOKEN", ""), take)
    client.wait_until(lambda picture: True)
    print("joined in", client.picture.map.name)
    if client.picture.map.name != "wilds":
        go_through_gate(client, "wilds")
    must(client, Command(move_to=MoveTo(goal=BOARS_FIELD)))
    client.wait_until(lambda picture: picture.nearest_alive("boar") is not None)
    kill_one(client, "boar", receipts)

    client.cut()
    client.wait_until(lambda picture: client.streams > 1 and picture.sheet.experience > 0)
    print(f"resumed in {client.picture.map.name} with {client.picture.sheet.experience} experience")
    client.log_out()
    print("logged out")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="127.0.0.1:7400", help="the game port's HOST:PORT")
    parser.add_argument("--name", default="Ada", help="the character, made on first use")
    parser.add_argument("--tls-ca", type=Path, help="speak TLS, and trust this authority")
    flags = parser.parse_args()
    if flags.tls_ca:
        credentials = grpc.ssl_channel_credentials(flags.tls_ca.read_bytes())
        channel = grpc.secure_channel(flags.game, credentials)
    else:
        channel = grpc.insecure_channel(flags.game)
    try:
        hunt(channel, flags.name)
    except Ended as ended:
        sys.exit(str(ended))


if __name__ == "__main__":
    main()
